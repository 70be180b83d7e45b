//! The engine as a WebAssembly module with no imports, for `www/worklet.js` to drive. With the feature
//! `studio` it does the jobs of `www/worker.js` too, so that the engine is downloaded once for both.
//!
//! An AudioWorklet has no `TextDecoder`, which wasm-bindgen's glue needs, so only numbers cross this
//! boundary. Bytes and samples pass through two buffers whose addresses the caller asks for.
// `no_mangle` counts as unsafe because symbols could collide. This module is linked with nothing else.
#![allow(unsafe_code)]

use std::cell::RefCell;

use sproing_core::host::Rack;

/// A third the size of the standard allocator.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

struct Host {
    rack: Rack,
    bytes: Vec<u8>,
    samples: Vec<f32>,
}

thread_local! {
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

fn with_host<T>(action: impl FnOnce(&mut Host) -> T) -> T {
    HOST.with_borrow_mut(|host| action(host.as_mut().expect("`start` is called first")))
}

/// Must be called first.
#[unsafe(no_mangle)]
pub extern "C" fn start(sample_rate: f64) {
    HOST.set(Some(Host { rack: Rack::new(sample_rate), bytes: Vec::new(), samples: Vec::new() }));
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

/// Acts on the message in the first `length` bytes, and returns whether it was one. Memory may grow.
#[unsafe(no_mangle)]
pub extern "C" fn receive(length: usize) -> bool {
    with_host(|host| host.rack.receive(&host.bytes[..length]))
}

/// Fills the samples.
#[unsafe(no_mangle)]
pub extern "C" fn render() {
    with_host(|host| host.rack.render(&mut host.samples));
}

/// Takes in the share of real time that rendering took over the last few blocks.
#[unsafe(no_mangle)]
pub extern "C" fn report_load(share: f32) {
    with_host(|host| host.rack.report_load(share));
}

/// Writes a slot's snapshot to the bytes, and returns its length.
#[unsafe(no_mangle)]
pub extern "C" fn snapshot(slot: u32) -> usize {
    with_host(|host| host.rack.snapshot(slot, &mut host.bytes))
}

/// Does the job in the first `length` bytes, puts the reply there, and returns its length. Memory may grow.
#[cfg(feature = "studio")]
#[unsafe(no_mangle)]
pub extern "C" fn work(length: usize) -> usize {
    thread_local! {
        static WORKER: RefCell<sproing_jobs::Worker> = RefCell::default();
    }
    with_host(|host| {
        host.bytes = WORKER.with_borrow_mut(|worker| worker.answer(&host.bytes[..length]));
        host.bytes.len()
    })
}
