//! The module that part two and the workbench play through. It has every source.
#![allow(unsafe_code)]

use sproing_core::sources::Factory;

/// Must be called before any other export.
#[unsafe(no_mangle)]
pub extern "C" fn start(sample_rate: f64) {
    sproing_worklet::start(sample_rate, Factory::EVERY_SOURCE);
}

fn main() {}
