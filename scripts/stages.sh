# shellcheck shell=bash
# Runs the stages of a long check, some of them in the background, and prints how long each took.

TIMES=target/stage-times.txt
BACKGROUND_LOG=target/background.log
background=

start_timing() {
  mkdir -p target
  : >"$TIMES"
  trap finish EXIT
}

finish() {
  [[ -z $background ]] || kill -- "-$background" 2>/dev/null || true
  printf '\n' >&2
  cat "$TIMES" >&2
  printf '%5d s  in all\n' "$SECONDS" >&2
}

# stage NAME COMMAND...
stage() {
  local start=$SECONDS
  say "$1"
  "${@:2}"
  printf '%5d s  %s%s\n' $((SECONDS - start)) "$1" "${STAGE_NOTE:-}" >>"$TIMES"
}

# in_background COMMAND...: at the lowest priority, so that it takes only the time that nothing else wants. Its output
# waits for `await_background`.
in_background() {
  # With job control it gets a process group, by which `finish` can stop all that it has started.
  set -m
  (
    renice -n 19 -p "$(exec sh -c 'echo $PPID')" >/dev/null
    STAGE_NOTE=', in the background'
    "$@"
  ) </dev/null >"$BACKGROUND_LOG" 2>&1 &
  background=$!
  set +m
}

await_background() {
  local status=0
  wait "$background" || status=$?
  background=
  cat "$BACKGROUND_LOG"
  return "$status"
}
