#!/usr/bin/env bash
# Measures the figures in docs/. docs/performance.md describes the sections.
#
#   tools/figures.sh SECTION...            prints their figures; "performance" and "all" are groups
#   tools/figures.sh paste FILE...         puts the tables of such output into docs/
#   tools/figures.sh build DIR SECTION...  makes DIR/tools/figures.sh, which runs them without Go
#
# FIGURES_OUT is the folder for reports, plots, pictures and terrains, and for what the peer keeps.
# FIGURES_BIN is a folder that "build" made. FIRN_GPU picks the device, and FIRN_TEST_DATA holds Tyrol.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Each section, and the programs that it runs. NAME.test is the tests of a package.
sections=(
	"targets cmd/firn" "floors cmd/firn" "passes cmd/firn" "rasterizers cmd/firn" "snow cmd/firn" "sequence cmd/firn"
	"software cmd/firn" "peer tools/peer" "load cmd/firn render/world.test"
	"lighting tools/lighting" "bias render.test" "pressure cmd/firn"
	"parties cmd/firn" "kernels render.test snowmesh.test internal/sky.test internal/post.test" "soak tools/soak"
	"streaming cmd/firn tools/terrain" "flight cmd/firn tools/terrain" "gallery cmd/firn"
	"cpu assets/dem.test internal/assembly.test internal/bodies.test internal/capture/encode.test internal/collide.test
		internal/mesh.test internal/walk.test render/world.test snowmesh/edit.test snowmesh/field.test"
	"gdal assets/dem.test assets/crs.test"
	"checks internal/measure/flip.test internal/sky.test render.test reservoir.test"
)
performance=(targets floors passes rasterizers snow sequence)
names=("${sections[@]%% *}")

# shellcheck source=tools/figures/sections.sh
source "$root/tools/figures/sections.sh"

usage() {
	printf 'figures.sh: %s\nusage: figures.sh [build DIR] SECTION... | paste FILE...\nsections: performance all %s\n' "$1" "${names[*]}" >&2
	exit 2
}

# choose expands the groups among its arguments into "chosen", and lists their "programs".
choose() {
	local name section
	chosen=() programs=()
	(($#)) || usage "name a section"
	for name; do
		case $name in
		all) chosen+=("${names[@]}") ;;
		performance) chosen+=("${performance[@]}") ;;
		*)
			[[ " ${names[*]} " == *" $name "* ]] || usage "there is no section $name"
			chosen+=("$name")
			;;
		esac
	done
	for section in "${sections[@]}"; do
		[[ " ${chosen[*]} " == *" ${section%% *} "* ]] || continue
		for name in ${section#* }; do
			[[ " ${programs[*]} " == *" $name "* ]] || programs+=("$name")
		done
	done
}

compile() {
	local name verb
	for name in "${programs[@]}"; do
		verb=(build)
		[[ $name != *.test ]] || verb=(test -c -vet=off)
		CGO_ENABLED=1 go -C "$root" "${verb[@]}" -tags nowindow -ldflags='-s -w' -o "$1/bin/$name" "./${name%.test}"
	done
}

folder() { mkdir -p "$1" && (cd "$1" && pwd); }

build() {
	local dir
	(($#)) || usage "name a folder to build in"
	choose "${@:2}"
	dir=$(folder "$1")
	compile "$dir"
	tar -C "$root" -cf - tools/figures.sh tools/figures tools/scenes assets/scenes | tar -C "$dir" -xf -
	if [[ -f $tyrol ]]; then install -D -m 644 "$tyrol" "$dir/data/dem/${tyrol##*/}"; fi
}

measure() {
	local name status=0
	choose "$@"
	out=$(folder "${FIGURES_OUT:-${XDG_CACHE_HOME:-$HOME/.cache}/firn/figures}")
	if [[ -n ${FIGURES_BIN:-} || ! -f $root/go.mod ]]; then
		bin=$(cd "${FIGURES_BIN:-$root}" && pwd)/bin
	else
		bin=$out/bin
		compile "$out"
	fi
	for name in "${programs[@]}"; do
		[[ -x $bin/$name ]] || usage "there is no $bin/$name; build the folder with the sections that it is to run"
	done
	rm -rf "$out/reports"
	mkdir "$out/reports"
	cd "$out"
	export FIRN_VALIDATE=0
	# A section that fails does not cost the others their run.
	set +e
	for name in "${chosen[@]}"; do
		printf '\n## %s\n\n' "$name"
		(
			set -e
			"section_$name"
		)
		# shellcheck disable=SC2181 # as a condition, the subshell would ignore "set -e"
		if (($?)); then
			echo "figures.sh: the section $name failed" >&2
			status=1
		fi
	done
	echo "figures.sh: took $SECONDS s; the files are in $out" >&2
	return $status
}

data=${FIRN_TEST_DATA:-$root/data}
[[ -d $data || -n ${FIRN_TEST_DATA:-} ]] || data=$root/../shared/data
tyrol=$(realpath -m "$data/dem/tyrol_mal_5m.tif")

case ${1:-} in
build) build "${@:2}" ;;
paste) python3 "$root/tools/figures/paste.py" "$root/docs" "${@:2}" ;;
*) measure "$@" ;;
esac
