#!/usr/bin/env bash
# Opens the sample in a real window, presses a key, and checks that the turn moved on. It needs an X display.
set -euo pipefail
source "$(dirname "$0")/window.sh"

open_window
press Right
await_setting '\"turn\":13'
echo "The window opened the sample on turn 12, and Right took it to turn 13."
