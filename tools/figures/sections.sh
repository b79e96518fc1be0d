# The sections of tools/figures.sh, which sets root, bin and tyrol and runs them in the output folder.
# shellcheck shell=bash disable=SC2154

firn() { "$bin/cmd/firn" "$@"; }

tables() { python3 "$root/tools/figures/tables.py" reports "$@"; }

# report NAME ARGUMENT... runs a benchmark, unless an earlier section has.
report() {
	local json
	[[ ! -f reports/$1.json ]] || return 0
	json=$(firn bench --json "${@:2}")
	echo "$json" >"reports/$1.json"
}

# timed NAME ARGUMENT... adds a line with firn's seconds: by the clock, in user code and in the system.
timed() {
	local TIMEFORMAT='%R %U %S'
	{ time firn "${@:2}" >/dev/null 2>&3; } 3>&2 2>>"reports/$1.times"
}

# tests PACKAGE ARGUMENT... runs a package's test binary in its folder, if that is there.
tests() (
	echo "$1:"
	[[ ! -d $root/$1 ]] || cd "$root/$1" || exit
	"$bin/$1.test" "${@:2}"
)

benchmarks() { tests "$1" -test.run '^$' -test.bench "${@:2}"; }

full=(--size 1920x1080 --quality high)
moonlit=(--time 2026-01-29T22:00:00+01:00)

village() { report village village "${full[@]}" --floors; }
moonlit() { report moonlit village "${full[@]}" --frames 200 "${moonlit[@]}"; }
hardware() { report hardware village "${full[@]}" --raster hardware; }
forest() { cat "$root/assets/scenes/village.toml" "$root/tools/scenes/forest.toml" >forest.toml; }

section_targets() {
	local cache=$PWD/reports/cache
	village
	report turn village "${full[@]}" --route turn
	report 4k village --size 3840x2160 --quality high
	hardware
	mkdir "$cache"
	for _ in cold warm warm warm; do
		XDG_CACHE_HOME=$cache timed start capture village -o start.png
	done
	rm -r "$cache"
	tables targets
}

section_floors() {
	village
	tables floors
}

section_passes() {
	village
	forest
	report forest forest.toml "${full[@]}" --frames 200
	moonlit
	report alpine alpine "${full[@]}" --frames 200
	[[ ! -f $tyrol ]] || report tyrol "$tyrol" "${full[@]}" --frames 200
	tables passes
}

section_rasterizers() {
	village
	hardware
	moonlit
	report moonlit-hardware village "${full[@]}" --frames 200 "${moonlit[@]}" --raster hardware
	tables rasterizers
}

section_snow() {
	report snow village "${full[@]}" --ab --plot snow.svg
	tables snow
}

section_sequence() {
	local frames=1000
	village
	rm -rf sequence
	timed sequence sequence village "${full[@]}" --route walk --frames $frames -o sequence
	rm -rf sequence
	tables sequence $frames
}

section_software() {
	report software village --gpu llvmpipe --quality low --size 640x360 --frames 60
	report software-snow village --gpu llvmpipe --quality low --size 160x90 --frames 60 --ab
	tables software
}

section_peer() {
	local table
	table=$("$bin/tools/peer" -o peer)
	printf '<!-- figures: peer -->\n%s\n<!-- end -->\n' "$table"
}

section_load() {
	forest
	echo 'terrain.kind = "alpine"' >terrain.toml
	for scene in terrain.toml village alpine forest.toml; do
		timed load info "$scene"
	done
	tables load
	benchmarks render/world Load
}

section_lighting() {
	"$bin/tools/lighting" -probes 3 -seeds 4 -frames 32 -paths 384 -plot lighting.svg
	"$bin/tools/lighting" -probes 3 -seeds 4 -frames 32 -paths 384 -route still -only texel
}

section_bias() { tests render -test.run TestLighting/no_bias -test.v; }

section_pressure() {
	rm -rf pressure
	firn sequence village "${full[@]}" --route walk --frames 200 --keep 40,90,140,190 \
		--variants native,reference --samples 96 --views final,disocclusion,pressure -o pressure
	firn measure pressure pressure
}

section_parties() {
	cp "$root/tools/scenes/parties.toml" arriving.toml
	sed 's/^near = 30/near = 0/' arriving.toml >abstract.toml
	sed '/^\[\[party/,$d' arriving.toml >empty.toml
	for scene in arriving abstract empty; do
		report $scene $scene.toml "${full[@]}" --route still
	done
	tables parties
}

section_kernels() {
	benchmarks render Rays
	benchmarks snowmesh MarkedTile
	benchmarks internal/sky .
	benchmarks internal/post .
}

section_soak() { "$bin/tools/soak" -frames 100000; }

# terrain NAME SIDE generates one. Its scene is written last, so that stands for the whole.
terrain() { [[ -f $1.toml ]] || "$bin/tools/terrain" -side "$2" -o "$1.tif"; }

section_streaming() {
	terrain large 32768
	terrain tenth 10240
	for route in run fly teleport; do
		report stream-$route large.toml --streaming-only --route $route --duration 26
	done
	cat large.toml "$root/tools/scenes/woods.toml" >woods.toml
	report stream-woods woods.toml --streaming-only --route teleport --duration 20
	# Side by side, since each is idle nine tenths of the time.
	report stream-tenth tenth.toml --streaming-only --route fly --duration 600 &
	report stream-large large.toml --streaming-only --route fly --duration 600
	wait $!
	tables streaming
}

section_flight() {
	terrain large 32768
	report flight large.toml "${full[@]}" --route fly --frames 1200
	tables flight
}

section_gallery() {
	local still=("${full[@]}" --frames 32)
	firn capture village "${still[@]}" --fov 50 --camera 0,1405,87 --look-at 2,1412,0 -o village.png
	firn capture village "${still[@]}" -o street.png
	firn capture village "${still[@]}" --fov 48 --camera=-18,1423,122 --look-at 4,1427,0 --time 2026-02-02T20:00:00+01:00 -o night.png
	firn capture alpine "${still[@]}" --fov 56 -o alpine.png
	[[ ! -f $tyrol ]] || firn capture "$tyrol" "${still[@]}" -o tyrol.png
	firn capture "$root/tools/scenes/close.toml" "${still[@]}" -o close.png
	rm -rf views
	firn sequence village --size 640x360 --route run --frames 40 --keep 39 \
		--views level,wireframe,snow-depth,disocclusion,spatial-budget,lighting -o views
}

section_cpu() {
	benchmarks assets/dem . -test.skip AgainstGDAL
	benchmarks internal/assembly Build -test.benchtime 1x
	benchmarks internal/mesh . -test.cpu 1
	benchmarks render/world Save
	for package in internal/{bodies,capture/encode,collide,walk} snowmesh/{edit,field}; do
		benchmarks "$package" .
	done
}

section_gdal() {
	benchmarks assets/dem AgainstGDAL -test.benchtime 2x
	"$root/tools/crstable/reference.py" all >systems.jsonl
	tests assets/crs -test.run Agrees -test.v -reference "$PWD/systems.jsonl"
}

section_checks() {
	tests internal/measure/flip -test.run Published -test.v
	tests internal/sky -test.run Illuminance -test.v
	tests render -test.run WalkersStandOn -test.v
	tests render -test.run FewSteps -test.v
	tests reservoir -test.run NoiseLow -test.v
}
