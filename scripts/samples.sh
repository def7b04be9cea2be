#!/usr/bin/env bash
# Makes the samples in replays/ with the real bot. src/replay/samples.rs says which moment of each to look at.
set -euo pipefail
cd "$(dirname "$0")/.."
pacscope() { ${PACSCOPE:-cargo run --quiet --release --} "$@"; }

pacscope play --seed 874 --p0 classic --p1 classic --force -o replays/crowd.json
pacscope play --seed 220 --p0 classic --p1 hunter --force -o replays/freeze.json
pacscope play --seed 2 --p0 classic --p1 classic --force -o replays/duel.json
pacscope play --seed 12 --p0 classic --p1 hunter --force -o replays/ambush.json

# One is a debug log, as the bot writes it when it runs on its own.
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
pacscope play --seed 18 --p0 classic --p1 hunter -o "$scratch/match.json"
pacscope inputs "$scratch/match.json" --player 0 > "$scratch/input"
pacscope bot --preset classic < "$scratch/input" > /dev/null 2> "$scratch/log"
cp "$scratch/log" replays/reserved.log
