# shellcheck shell=bash
# Finds or installs the tools that ./dev needs. Those it installs go to the user's cache folder, where a
# fresh clone finds them again.

TOOLS=${SPROING_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/sproing}
WASM=wasm32-unknown-unknown

# Each tool's pinned version, which is the one that is installed, and the oldest on PATH that will do in its place.
RUST=1.96.0 OLDEST_RUST=1.90
TRUNK=0.21.14 OLDEST_TRUNK=0.21.14
BINARYEN=121 OLDEST_BINARYEN=121
NODE=22 OLDEST_NODE=20.19
SHELLCHECK=0.11.0 OLDEST_SHELLCHECK=0.9
FIREFOX_VERSION=157 OLDEST_FIREFOX=140
OLDEST_CHROMIUM=140

# A tool is installed only if PATH has none that will do, so the installed ones come first.
for tool in trunk binaryen node shellcheck firefox conda cargo; do PATH=$TOOLS/$tool/bin:$PATH; done

# Trunk 0.21 takes NO_COLOR for its own option, and exits unless that is "true" or "false".
if [[ -n ${NO_COLOR:-} ]]; then export NO_COLOR=true; else unset NO_COLOR; fi

have() { command -v "$1" >/dev/null; }

# will_do COMMAND OLDEST [TOO_NEW]: whether the command is on PATH, with a version in that range.
will_do() {
  local version
  version=$("$1" --version 2>/dev/null | grep -Eo '[0-9]+(\.[0-9]+)*' | sed -n 1p) || return 1
  is_at_least "$version" "$2" && { [[ -z ${3:-} ]] || ! is_at_least "$version" "$3"; }
}

is_at_least() { printf '%s\n' "$2" "$1" | sort --version-sort --check=quiet; }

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

# npm_install PACKAGE VERSION: into a folder of its name.
npm_install() {
  have npm || return 1
  say "installing $1 into $TOOLS/$1"
  npm install --global --no-audit --no-fund --prefix "$TOOLS/$1" "$1@$2" >&2
  hash -r
}

# apt_install PACKAGE...: only as root, so that it never stops to ask for a password.
apt_install() {
  have apt-get && [[ $EUID == 0 ]] || return 1
  say "installing $*"
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

have_wasm_target() {
  will_do rustc "$OLDEST_RUST" && [[ -d $(rustc --print target-libdir --target "$WASM" 2>/dev/null) ]]
}

need_rust_tools() {
  if ! have_wasm_target; then
    { have rustup && rustup target add "$WASM" 2>/dev/null && have_wasm_target; } ||
      conda_install conda "rust=$RUST" "rust-std-$WASM=$RUST" ||
      give_up "Rust $OLDEST_RUST or later with the $WASM target is needed. Install or update rustup (https://rustup.rs), or install micromamba, then try again."
  fi
  # Compiling Trunk takes eight minutes on two cores.
  will_do trunk "$OLDEST_TRUNK" 0.22 || conda_install trunk "trunk=$TRUNK" ||
    cargo install trunk --version "$TRUNK" --locked --force --root "$TOOLS/cargo"
  will_do wasm-opt "$OLDEST_BINARYEN" || conda_install binaryen "binaryen=$BINARYEN" || npm_install binaryen "$BINARYEN" ||
    say "no wasm-opt $OLDEST_BINARYEN or later, nor conda or npm to install it with"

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
  { have npm && will_do node "$OLDEST_NODE"; } || conda_install node "nodejs=$NODE" ||
    give_up "the tests need Node.js $OLDEST_NODE or later."
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}

need_shellcheck() {
  will_do shellcheck "$OLDEST_SHELLCHECK" || conda_install shellcheck "shellcheck=$SHELLCHECK" || apt_install shellcheck ||
    give_up "the linters need shellcheck $OLDEST_SHELLCHECK or later."
}

find_chromium() {
  local name
  for name in chromium chromium-browser google-chrome; do
    if will_do "$name" "$OLDEST_CHROMIUM"; then
      command -v "$name"
      return
    fi
  done
  return 1
}

# Sets CHROMIUM and FIREFOX, unless they are set already. With no CHROMIUM, Playwright uses its own.
need_browsers() {
  if [[ -z ${CHROMIUM:-} ]]; then
    find_chromium >/dev/null || apt_install chromium || npx playwright install chromium ||
      give_up "the tests need Chromium. Install it, or set CHROMIUM to its path."
    CHROMIUM=$(find_chromium || true)
  fi
  if [[ -z ${FIREFOX:-} ]]; then
    will_do firefox "$OLDEST_FIREFOX" || conda_install firefox "firefox=$FIREFOX_VERSION" ||
      give_up "the tests need Firefox $OLDEST_FIREFOX or later. Install it, or set FIREFOX to its path."
    FIREFOX=$(command -v firefox)
  fi
  # Firefox plays nothing without a sound device, so on Linux its test starts a pretend one.
  if [[ $OSTYPE == linux* ]]; then
    have pulseaudio || apt_install pulseaudio || say "no pulseaudio, so Firefox will use this computer's sound device"
  fi
  export CHROMIUM FIREFOX
}
