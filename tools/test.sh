#!/usr/bin/env bash
# Installs what the tests need and runs them. Arguments go to "go test" in
# place of "./...".
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=tools/packages.sh
source tools/packages.sh

require cc vulkan-headers vulkan-loader lavapipe validation x11-headers xvfb xdotool numpy openexr gdal

(($#)) || set -- ./...
# On a first run a software driver also compiles every shader. Vet would
# read every dependency again, and .ci/run has it.
CGO_ENABLED=1 exec go test -vet=off -timeout 30m "$@"
