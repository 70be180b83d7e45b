#!/usr/bin/env bash
# Builds every WebAssembly module of the site. Trunk runs this first, and then finds its own three already built.
# One call to Cargo compiles the shared crates once, and links the modules side by side. ARGS go to `cargo build`.
set -euo pipefail

profile=web
[[ ${TRUNK_PROFILE:-release} == release ]] || profile=dev
cargo build --target wasm32-unknown-unknown --profile "$profile" \
  --package sproing-site --package sproing-worklet --package sproing-worker "$@"
