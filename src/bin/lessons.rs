//! The first page's module. The page and the worklet each run a copy of it, so that the engine is downloaded only once.
#![allow(unsafe_code)]

use sproing_core::sources::Factory;

fn main() {
    sproing_site::start_lessons();
}

/// The worklet calls this instead of `main`, before any other of its exports.
#[unsafe(no_mangle)]
pub extern "C" fn start(sample_rate: f64) {
    sproing_worklet::start(sample_rate, Factory::SPRINGS_ONLY);
}
