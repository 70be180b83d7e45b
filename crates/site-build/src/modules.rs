//! Adds the WebAssembly modules to the site, through `wasm-opt` for a release.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::folders::{Folders, file_stem, read, read_text};
use crate::import_names::renumber;
use crate::scripts::minified;
use crate::site::{Site, fingerprint};

/// Inlining whole functions makes long ones with many locals, which compress badly. In order of name, like functions lie
/// side by side, and gzip finds their repeats. Rust's lowest addresses are the far end of its stack, and so are unused.
const WASM_OPT_ARGUMENTS: &str = "--one-caller-inline-max-function-size 60 --low-memory-unused --zero-filled-memory \
    --gufa -Os --flatten --rereloop -Oz -Os --strip-producers --reorder-functions-by-name";
/// As in `scripts/tools.sh`. Debian 12's version 108 cannot read what Rust now writes.
const OLDEST_WASM_OPT: u32 = 121;

pub fn add(site: &mut Site, folders: &Folders) -> Result<()> {
    let finished = |module: &Path| if folders.is_release { optimised(module, folders) } else { read(module) };

    // Trunk has built three modules, each with its script from wasm-bindgen.
    for (binary, name) in [("lessons", "site"), ("things", "things"), ("studio", "studio")] {
        let script = folders.staging.join(format!("{binary}.js"));
        let module = folders.staging.join(format!("{binary}_bg.wasm"));
        let mut source = minified(&read_text(&script)?);
        let mut bytes = finished(&module)?;
        if folders.is_release {
            renumber(&mut source, &mut bytes);
        }
        site.add(&format!("{name}.js"), source.as_bytes())?;
        site.add(&format!("{name}.wasm"), &bytes)?;
        fs::remove_file(script)?;
        fs::remove_file(module)?;
    }
    for name in ["full-engine.wasm", "jobs.wasm"] {
        site.add(name, &finished(&folders.modules.join(name))?)?;
    }
    site.add_heavy("solver.wasm", &finished(&folders.modules.join("solver.wasm"))?)
}

/// The result for each module is kept until the module changes, so that an edit to the prose is served at once.
fn optimised(module: &Path, folders: &Folders) -> Result<Vec<u8>> {
    let plain = read(module)?;
    let cache = folders.modules.join("wasm-opt").join(file_stem(module));
    let result = cache.join(fingerprint(&plain));
    if result.exists() {
        return read(&result);
    }
    if wasm_opt_version().is_none_or(|version| version < OLDEST_WASM_OPT) {
        eprintln!(
            "warning: PATH has no wasm-opt {OLDEST_WASM_OPT} or later, so the site will be a larger download"
        );
        return Ok(plain);
    }
    if cache.exists() {
        fs::remove_dir_all(&cache)?;
    }
    fs::create_dir_all(&cache)?;

    // It gets its proper name only when it is whole, in case the build is interrupted.
    let unfinished = cache.join("unfinished");
    let status = Command::new("wasm-opt")
        .args(WASM_OPT_ARGUMENTS.split(' '))
        .arg(module)
        .arg("-o")
        .arg(&unfinished)
        .status();
    ensure!(status.context("cannot run wasm-opt")?.success(), "wasm-opt failed on {}", module.display());
    fs::rename(unfinished, &result)?;
    read(&result)
}

/// It prints, say, "wasm-opt version 121 (version_121)".
fn wasm_opt_version() -> Option<u32> {
    let output = Command::new("wasm-opt").arg("--version").output().ok()?;
    String::from_utf8_lossy(&output.stdout).split_whitespace().find_map(|word| word.parse().ok())
}
