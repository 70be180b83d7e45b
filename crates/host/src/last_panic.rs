//! Keeps the message of a panic, for a WebAssembly module that has no imports and so cannot print it.
//!
//! To the script that drives such a module, a panic is a trap. The script then asks for the message.

use std::sync::OnceLock;

/// A module is not used again after a panic, so there is only ever one.
static MESSAGE: OnceLock<String> = OnceLock::new();

/// Starts to keep the message.
pub fn watch() {
    std::panic::set_hook(Box::new(|panic| {
        MESSAGE.get_or_init(|| panic.to_string());
    }));
}

/// What went wrong and where. It is empty if nothing has.
pub fn message() -> &'static str {
    MESSAGE.get().map_or("", String::as_str)
}

/// Gives a module three exports: `watch_for_panics` to call at the start, and `panic_address` and `panic_length`,
/// which find the message after a trap.
#[macro_export]
macro_rules! export_last_panic {
    () => {
        #[unsafe(no_mangle)]
        extern "C" fn watch_for_panics() {
            $crate::last_panic::watch();
        }

        #[unsafe(no_mangle)]
        extern "C" fn panic_address() -> *const u8 {
            $crate::last_panic::message().as_ptr()
        }

        #[unsafe(no_mangle)]
        extern "C" fn panic_length() -> usize {
            $crate::last_panic::message().len()
        }
    };
}
