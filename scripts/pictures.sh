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

photograph() { point 1100 18 && sleep 2 && import -window "$window" -strip "assets/$1.png"; }
await_file() { until [ -e "$1" ]; do sleep 1; done; }

open_window
xdotool windowsize "$window" 1600 900 windowmove "$window" 0 0 sleep 20
click 350 90 # Dismiss
photograph freeze

click 115 18 # View
click 150 274 # Light theme
click 400 18
click 1455 87 # Find edits that win more
await_file "$PACSCOPE_CONFIG/experiments/1"
sleep 5
photograph improve
