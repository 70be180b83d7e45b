#!/usr/bin/env bash
# Builds the engine's two modules for Trunk: a small one for the first page, and one with everything.
# With the argument `toolbox` it builds the benchmark's module instead, in the same way.
set -euo pipefail

# Less unrolling and inlining outside the kernels: a smaller download, and no slower.
FLAGS="['-Cllvm-args=-unroll-runtime=false -unroll-partial-threshold=0 -inline-threshold=45 -inlinehint-threshold=150']"

# build NAME PACKAGE [ARGS]
build() {
  cargo build --quiet --package "sproing-$2" --profile worklet --target wasm32-unknown-unknown \
    --target-dir target/worklet --config "target.wasm32-unknown-unknown.rustflags = $FLAGS" "${@:3}"
  cp "target/worklet/wasm32-unknown-unknown/worklet/sproing_$2.wasm" "target/worklet/$1.wasm"
}

if [[ ${1:-} == toolbox ]]; then
  build toolbox bench
else
  build engine worklet --features studio
  cp target/worklet/engine.wasm target/worklet/full-engine.wasm
fi
