#!/usr/bin/env bash
# Solves the built-in objects for their modes, into target/objects. That takes a while, so it is done again only when the
# code that shapes or solves them has changed.
set -euo pipefail

folder=${CARGO_TARGET_DIR:-target}/objects
sources=$(find crates/shapes/src crates/elements/src -name '*.rs' ! -name picture.rs | sort | xargs cat | cksum)
[[ -f $folder/.sources && $(<"$folder/.sources") == "$sources" ]] && exit

rm -rf "$folder"
# With the command's package named too, Cargo settles on the same features, and the two share what they compile.
cargo build --release --package sproing --package sproing-elements --bin solve-objects
"${CARGO_TARGET_DIR:-target}/release/solve-objects" "$folder"
echo "$sources" >"$folder/.sources"
