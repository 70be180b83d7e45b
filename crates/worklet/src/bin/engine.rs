//! The module that the first page plays through. It has only the springs, and so is a smaller download.
#![allow(unsafe_code)]

use sproing_core::sources::Factory;

/// Must be called before any other export.
#[unsafe(no_mangle)]
pub extern "C" fn start(sample_rate: f64) {
    sproing_worklet::start(sample_rate, Factory::SPRINGS_ONLY);
}

fn main() {}
