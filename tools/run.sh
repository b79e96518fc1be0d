#!/usr/bin/env bash
# Installs what Firn needs, builds it and runs it with these arguments. With
# none it opens the village, or captures it to firn.png if there is no display.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

needs=(certificates cc vulkan-headers vulkan-loader vulkan-driver)
tags=
if [[ -n ${DISPLAY:-} ]]; then
	needs+=(x11-headers)
else
	# No window can open, so spare the machine the X11 headers.
	tags=nowindow
	if (($# == 0)); then
		echo "firn: no display, so capturing the village to firn.png" >&2
		set -- capture village -o firn.png
	fi
fi
require "${needs[@]}"

[[ -e $root/firn ]] || echo "firn: building; the first time takes a minute or two" >&2
CGO_ENABLED=1 go build -C "$root" -tags "$tags" -o firn ./cmd/firn
exec "$root/firn" "$@"
