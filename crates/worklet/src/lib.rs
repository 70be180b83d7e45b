//! A [`Rack`] as WebAssembly exports that call no imports, for `www/worklet.js` to drive on the audio thread.
//!
//! An AudioWorklet has no `TextDecoder`, which wasm-bindgen's glue needs, so only numbers cross this
//! boundary. Bytes and samples pass through two buffers whose addresses the caller asks for.
//!
//! Two modules export `start` beside the functions here: `src/bin/full-engine.rs`, and the first page's own.
// `no_mangle` counts as unsafe because symbols could collide. Nothing else in those modules has these names.
#![allow(unsafe_code)]

use std::cell::RefCell;

use sproing_core::sources::Factory;
use sproing_host::{Rack, wire};

struct Host {
    rack: Rack,
    bytes: Vec<u8>,
    samples: Vec<f32>,
}

thread_local! {
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

sproing_host::export_last_panic!();

fn with_host<T>(action: impl FnOnce(&mut Host) -> T) -> T {
    HOST.with_borrow_mut(|host| action(host.as_mut().expect("`start` is called first")))
}

/// Makes the rack. It must be called before any of the functions below.
pub fn start(sample_rate: f64, factory: Factory) {
    HOST.set(Some(Host {
        rack: Rack::with_factory(sample_rate, factory),
        bytes: Vec::new(),
        samples: Vec::new(),
    }));
}

/// The address of room for at least `length` bytes. Memory may grow.
#[unsafe(no_mangle)]
pub extern "C" fn bytes(length: usize) -> *mut u8 {
    with_host(|host| {
        host.bytes.resize(length.max(host.bytes.len()), 0);
        host.bytes.as_mut_ptr()
    })
}

/// The address of room for exactly `frames` stereo frames. Memory may grow.
#[unsafe(no_mangle)]
pub extern "C" fn samples(frames: usize) -> *mut f32 {
    with_host(|host| {
        host.samples.resize(2 * frames, 0.0);
        host.samples.as_mut_ptr()
    })
}

/// Acts on the message in the first `length` bytes. Memory may grow.
///
/// # Panics
/// If they hold no message, which can only be a fault of the page.
#[unsafe(no_mangle)]
pub extern "C" fn receive(length: usize) {
    with_host(|host| match wire::decode_message(&host.bytes[..length]) {
        Ok(message) => host.rack.handle(message),
        Err(error) => panic!("{error}"),
    });
}

/// Takes incoming sound for the next block. It has one channel, and so lies in the first half of the samples.
#[unsafe(no_mangle)]
pub extern "C" fn feed() {
    with_host(|host| host.rack.feed(&host.samples[..host.samples.len() / 2]));
}

/// Fills the samples.
#[unsafe(no_mangle)]
pub extern "C" fn render() {
    with_host(|host| host.rack.render(&mut host.samples));
}

/// Whether anything rings, or a score has still to end.
#[unsafe(no_mangle)]
pub extern "C" fn is_playing() -> bool {
    with_host(|host| host.rack.is_playing())
}

/// Takes in the share of real time that rendering took over the last few blocks.
#[unsafe(no_mangle)]
pub extern "C" fn report_load(share: f32) {
    with_host(|host| host.rack.report_load(share));
}

/// Writes a slot's snapshot to the bytes, and returns its length. That is 0 if the slot is empty, or if the
/// bytes were sized for what the slot held before.
#[unsafe(no_mangle)]
pub extern "C" fn snapshot(slot: u32) -> usize {
    with_host(|host| {
        let Some(snapshot) = host.rack.snapshot(slot) else { return 0 };
        wire::encode_into(snapshot, &mut host.bytes).unwrap_or(0)
    })
}
