#!/usr/bin/env bash
# Redraws the pictures in docs/img, apart from the plot, which "make bench" draws.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p out
go build -o out/parapara ./cmd/parapara
# The asteroid rocks to and fro, since a whole turn at this rate would make each GIF six times as long.
draw_tween() {
  echo '{"path": "../example/minimal/asteroid.png", "frame_size": [128, 128], "frames": [0, 1, 2], "rewind": true, "frame_rate": 3, '"$2}" >out/tween.json
  out/parapara render -o "docs/img/tween-$1.gif" out/tween.json
}
draw_tween whole '"no_tween": true'
draw_tween dissolve '"motion": false'
draw_tween motion '"motion": true'
go run ./example/shooter -seed 3 -seconds 6 -record docs/img/shooter.gif
PARAPARA_SHOTS=$PWD/out go test -count 1 -run 'TestPlaying$|TestViewingTheHero' ./example/adopt ./example/party ./cmd/parapara
cp out/adopt-behind.png docs/img/adopt.png
cp out/party-walk.png docs/img/party.png
cp out/viewer.png docs/img/viewer.png
