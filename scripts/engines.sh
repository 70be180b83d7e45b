#!/usr/bin/env bash
# Builds the engine's two modules for Trunk: a small one for the first page, and one with everything.
set -euo pipefail

# Less unrolling and inlining outside the kernels: a smaller download, and no slower.
FLAGS="['-Cllvm-args=-unroll-runtime=false', '-Cllvm-args=-unroll-partial-threshold=0', '-Cllvm-args=-inline-threshold=120']"

# build NAME [ARGS]
build() {
  cargo build --quiet --package sproing-worklet --profile worklet --target wasm32-unknown-unknown \
    --target-dir target/worklet --config "target.wasm32-unknown-unknown.rustflags = $FLAGS" "${@:2}"
  cp target/worklet/wasm32-unknown-unknown/worklet/sproing_worklet.wasm "target/worklet/$1.wasm"
}

build engine
build full-engine --features studio
