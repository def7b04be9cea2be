#!/usr/bin/env bash
# Makes the pictures in assets/ by following docs/guide.md in the real window, on a virtual display.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ -z "${ON_VIRTUAL_DISPLAY:-}" ]; then
  [ -n "${PACSCOPE:-}" ] || cargo build --release --locked
  export PACSCOPE=${PACSCOPE:-target/release/pacscope} ON_VIRTUAL_DISPLAY=1
  exec xvfb-run -a -s '-screen 0 1600x900x24' scripts/pictures.sh
fi
source scripts/window.sh

fill_screen() { xdotool windowsize "$window" 1600 900 windowmove "$window" 0 0 sleep 1; }
photograph() { point 1100 18 && sleep 2 && import -window "$window" -strip "assets/$1.png"; }
await_file() { until [ -e "$1" ]; do sleep 1; done; }

"$PACSCOPE" play --seed 11 --p0 champion --p1 classic -o "$scratch/match.json"
open_window "$scratch/match.json" --turn 4
fill_screen
click 25 18 # File
click 70 275 # Export animation
press Return
sleep 2
press ctrl+a
type_text "$scratch/match.gif"
press Return
await_file "$scratch/match.gif"
cp "$scratch/match.gif" assets/match.gif
close_window
rm -r "$XDG_DATA_HOME"

open_window
fill_screen
sleep 6
press Escape b
sleep 2
press l
click 70 469 # Make it go up
sleep 3
photograph review

click 127 18 # View
click 160 167 # Light theme
press Escape
click 1551 176 # Test it, on the first edit
await_file "$PACSCOPE_CONFIG/history.json"
photograph test
