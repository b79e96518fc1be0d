#!/usr/bin/env bash
# Measures streaming, as docs/streaming.md reports it. The terrains take 3 GB in FOLDER, and are
# generated on the first run. Each long flight lasts SECONDS, 600 by default; 0 leaves them out.
#
#   tools/streaming.sh FOLDER [SECONDS]
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
folder=${1:?name a folder for the terrains}
flight=${2:-600}
mkdir -p "$folder"
folder=$(cd "$folder" && pwd)

CGO_ENABLED=1 go build -C "$root" -tags nowindow -o "$folder/firn" ./cmd/firn
# The scene is written last, so it stands for a whole terrain.
[[ -f $folder/large.toml ]] || go run -C "$root" ./tools/terrain -side 32768 -o "$folder/large.tif"
[[ -f $folder/tenth.toml ]] || go run -C "$root" ./tools/terrain -side 10240 -o "$folder/tenth.tif"
cat "$folder/large.toml" "$root/tools/scenes/woods.toml" >"$folder/woods.toml"

measure() {
	printf '\n== %s\n' "$1"
	"$folder/firn" bench "$folder/$1.toml" --streaming-only --route "$2" --duration "$3"
}
measure large run 26
measure large fly 26
measure large teleport 26
measure woods teleport 20
if ((flight > 0)); then
	# Side by side, since each is idle nine tenths of the time.
	measure tenth fly "$flight" >"$folder/tenth.txt" &
	measure large fly "$flight"
	wait $!
	cat "$folder/tenth.txt"
fi
