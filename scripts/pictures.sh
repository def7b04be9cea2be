#!/usr/bin/env bash
# Makes the pictures in assets/ by following docs/guide.md in the real window, on a virtual display.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ -z "${ON_VIRTUAL_DISPLAY:-}" ]; then
  [ -n "${PACSCOPE:-}" ] || cargo build --release --locked
  export PACSCOPE=${PACSCOPE:-target/release/pacscope} ON_VIRTUAL_DISPLAY=1 WINIT_X11_SCALE_FACTOR=1.5
  exec xvfb-run -a -s '-screen 0 1920x1080x24' scripts/pictures.sh
fi
source scripts/window.sh

# Places are in points of the 1280x720 window.
click_at() { click $(($1 * 3 / 2)) $(($2 * 3 / 2)); }
photograph() { point 1000 18 && sleep 2 && import -window "$window" -strip "assets/$1.png"; }

open_window
photograph freeze

click_at 1228 261 # the value of predator_3
type_text 0
press Return
photograph what-if

press b Return
click_at 86 13 # View
click_at 115 148 # Light theme
click_at 1147 601 # Test
until [ -e "$PACSCOPE_CONFIG/history.json" ]; do sleep 1; done
photograph test
