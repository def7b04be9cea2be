# Drives the real window on an X display. The other scripts source this; PACSCOPE names the program.

scratch=$(mktemp -d)
export XDG_DATA_HOME=$scratch/data PACSCOPE_CONFIG=$scratch/config
pid=

close_window() {
  [ -z "$pid" ] || { kill "$pid" && wait "$pid"; } 2> /dev/null || true
  pid=
}
trap 'close_window; rm -r "$scratch"' EXIT

open_window() {
  "$PACSCOPE" "$@" &
  pid=$!
  window=$(timeout 60 xdotool search --sync --onlyvisible --name ' - pacscope$')
  # With no window manager, keys are lost until the window is given the focus.
  xdotool windowfocus --sync "$window" sleep 1
}

press() { for key in "$@"; do xdotool key "$key" sleep 0.5; done; }
point() { xdotool mousemove --window "$window" "$1" "$2" sleep 0.5; }
click() { point "$1" "$2" && xdotool click 1 sleep 0.5; }
type_text() { xdotool type "$1" && sleep 0.5; }

# Waits until the saved settings hold the text, which shows that the window has got there.
await_setting() {
  for _ in $(seq 120); do
    if grep -qsF "$1" "$XDG_DATA_HOME/pacscope/app.ron"; then return; fi
    sleep 0.5
  done
  echo "the window never saved $1" >&2
  return 1
}
