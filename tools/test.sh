#!/usr/bin/env bash
# Installs what the tests need and runs them. Other arguments go to "go test" in place of "./...".
#
#   tools/test.sh [--newer] [--assisted] [ARGUMENTS]
#
#   --newer     uses conda-forge's lavapipe and validation layer
#   --assisted  has conda-forge's layer, or that in VK_LAYER_PATH, check what the shaders access as they run
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=tools/packages.sh
source tools/packages.sh

# On a first run a software driver also compiles every shader. Vet would
# read every dependency again, and .ci/run has it.
flags=(-vet=off -timeout 30m)
while (($#)); do
	case $1 in
	--newer) use_newer_vulkan ;;
	--assisted)
		[[ -n ${VK_LAYER_PATH:-} ]] || use_newer_layer
		# The layer advises against its core checks beside these. It warns of each
		# feature that it turns on for itself, and of each shader that it slows down.
		export VK_LAYER_GPUAV_ENABLE=1 VK_LAYER_VALIDATE_CORE=0
		export VK_LAYER_MESSAGE_ID_FILTER=WARNING-Setting-Limit-Adjusted,WARNING-GPU-Assisted-Validation,GPUAV-Compile-time-general-buffer,GPUAV-Compile-time-texel-buffer
		;;
	*) break ;;
	esac
	# Go's cache of results does not see the variables that Vulkan reads.
	flags=(-vet=off -timeout 4h -count=1)
	shift
done

require certificates cc vulkan-headers vulkan-loader lavapipe validation x11-headers xvfb xdotool numpy openexr gdal

export CGO_ENABLED=1
if [[ ${VK_LAYER_GPUAV_ENABLE:-} == 1 ]] && ! go test "${flags[@]}" ./internal/gpu -run Assisted; then
	echo "firn: this validation layer does not report an access out of bounds; docs/vulkan.md says which does" >&2
	exit 1
fi
(($#)) || set -- ./...
exec go test "${flags[@]}" "$@"
