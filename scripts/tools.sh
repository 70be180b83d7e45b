# shellcheck shell=bash
# Finds or installs the tools that ./dev needs. Those it installs go to the user's cache folder, where a
# fresh clone finds them again.

TOOLS=${SPROING_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/sproing}
WASM=wasm32-unknown-unknown
CONDA_RUST=1.96.0
TRUNK=0.21.14
PATH=$TOOLS/cargo/bin:$TOOLS/conda/bin:$PATH:$TOOLS/trunk/bin:$TOOLS/binaryen/bin

have() { command -v "$1" >/dev/null; }

say() { printf 'dev: %s\n' "$*" >&2; }

give_up() {
  say "$@"
  exit 1
}

# conda_install FOLDER PACKAGE...: fails if there is no conda of any kind.
conda_install() {
  local conda folder=$TOOLS/$1
  conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  say "installing ${*:2} into $folder"
  rm -rf "$folder"
  "$conda" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "${@:2}" >&2
  hash -r
}

# npm_install PACKAGE: into a folder of its name.
npm_install() {
  have npm || return 1
  say "installing $1 into $TOOLS/$1"
  npm install --global --no-audit --no-fund --prefix "$TOOLS/$1" "$1" >&2
}

# apt_install PACKAGE...: only as root, so that it never stops to ask for a password.
apt_install() {
  have apt-get && [[ $EUID == 0 ]] || return 1
  say "installing $*"
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

have_wasm_target() {
  have rustc && [[ -d $(rustc --print target-libdir --target "$WASM" 2>/dev/null) ]]
}

need_rust_tools() {
  if ! have_wasm_target; then
    { have rustup && rustup target add "$WASM" 2>/dev/null && have_wasm_target; } ||
      conda_install conda "rust=$CONDA_RUST" "rust-std-$WASM=$CONDA_RUST" ||
      give_up "Rust with the $WASM target is needed. Install rustup (https://rustup.rs) or micromamba, then try again."
  fi
  # Compiling Trunk takes eight minutes on two cores.
  have trunk || conda_install trunk trunk || cargo install trunk --version "$TRUNK" --locked --root "$TOOLS/cargo"
  have wasm-opt || conda_install binaryen binaryen || npm_install binaryen ||
    say "no wasm-opt, nor conda or npm to install it with"

  # The command must be of exactly the library's version. It only runs for a moment, so a debug build will do.
  local bindgen
  bindgen=$(awk -F'"' '/^name = "wasm-bindgen"/ { getline; print $2 }' Cargo.lock)
  if [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $bindgen"* ]]; then
    CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet wasm-bindgen-cli --version "$bindgen" --bin wasm-bindgen --debug \
      --force --root "$TOOLS/cargo"
  fi

  cargo fetch --quiet
  # Offline, Trunk takes its tools from PATH.
  export TRUNK_OFFLINE=true
}

need_node_tools() {
  PATH=$TOOLS/node/bin:$PATH
  have npm || conda_install node nodejs=22 || give_up "the tests need Node.js 20.19 or later."
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}

need_shellcheck() {
  PATH=$PATH:$TOOLS/shellcheck/bin
  have shellcheck || conda_install shellcheck shellcheck || apt_install shellcheck || give_up "the linters need shellcheck."
}

# Sets CHROMIUM and FIREFOX, unless they are set already. With no CHROMIUM, Playwright uses its own.
need_browsers() {
  find_chromium() { command -v chromium || command -v chromium-browser || command -v google-chrome; }
  if [[ -z ${CHROMIUM:-} ]]; then
    find_chromium >/dev/null || apt_install chromium || npx playwright install chromium ||
      give_up "the tests need Chromium. Install it, or set CHROMIUM to its path."
    CHROMIUM=$(find_chromium || true)
  fi
  if [[ -z ${FIREFOX:-} ]]; then
    FIREFOX=$(PATH=$TOOLS/firefox/bin:$PATH command -v firefox) ||
      { conda_install firefox firefox && FIREFOX=$TOOLS/firefox/bin/firefox; } ||
      give_up "the tests need Firefox. Install it, or set FIREFOX to its path."
  fi
  # Firefox plays nothing without a sound device, so on Linux its test starts a pretend one.
  if [[ $OSTYPE == linux* ]]; then
    have pulseaudio || apt_install pulseaudio || say "no pulseaudio, so Firefox will use this computer's sound device"
  fi
  export CHROMIUM FIREFOX
}
