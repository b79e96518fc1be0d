# shellcheck shell=bash
# Sourced by the other scripts: finds what a machine lacks, and installs it.

# What each need is called on Debian and Ubuntu, and in general.
describe_need() {
	case $1 in
	cc) echo "gcc libc6-dev|a C compiler" ;;
	certificates) echo "ca-certificates|the certificate authorities, with which Go fetches modules" ;;
	git) echo "git|Git" ;;
	vulkan-headers) echo "libvulkan-dev|the Vulkan headers" ;;
	vulkan-loader) echo "libvulkan1|the Vulkan loader" ;;
	vulkan-driver) echo "mesa-vulkan-drivers|a Vulkan driver, such as Mesa's lavapipe" ;;
	lavapipe) echo "mesa-vulkan-drivers|Mesa's software Vulkan driver, lavapipe" ;;
	validation) echo "vulkan-validationlayers|the Vulkan validation layers" ;;
	x11-headers) echo "libx11-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev libxxf86vm-dev libgl-dev|the headers of X11, Xcursor, Xi, Xinerama, Xrandr, Xxf86vm and OpenGL" ;;
	xvfb) echo "xvfb|Xvfb" ;;
	xdotool) echo "xdotool|xdotool" ;;
	numpy) echo "python3-numpy|NumPy for /usr/bin/python3" ;;
	openexr) echo "openexr|OpenEXR's command-line tools" ;;
	dpkg) echo "dpkg binutils|dpkg-deb and objdump" ;;
	mingw) echo "gcc-mingw-w64-x86-64|the mingw-w64 C compiler" ;;
	gdal) echo "gdal-bin|GDAL's command-line tools" ;;
	esac
}

has_command() { command -v "$1" >/dev/null 2>&1; }

has_headers() {
	# shellcheck disable=SC2046 # CC and the flags may be several words
	printf '#include <%s>\n' "$@" | $(go env CC) $(go env CGO_CPPFLAGS CGO_CFLAGS) -E -x c - >/dev/null 2>&1
}

# Succeeds if a Vulkan manifest matches a pattern such as 'icd.d/lvp*'.
has_manifest() {
	local IFS=: dir
	local dirs=/etc:${XDG_CONFIG_DIRS:-/etc/xdg}:${XDG_DATA_HOME:-${HOME:-}/.local/share}:${XDG_DATA_DIRS:-/usr/local/share:/usr/share}
	for dir in $dirs; do
		compgen -G "$dir/vulkan/$1.json" >/dev/null && return
	done
	return 1
}

has_library() {
	local IFS=: dir
	for dir in ${LD_LIBRARY_PATH:-}; do
		[[ -e $dir/$1 ]] && return
	done
	[[ $(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null) == *"$1 "* ]]
}

# Asks the machine, not its package database, so that any source will do.
has_need() {
	case $1 in
	cc) has_headers stdlib.h ;;
	# Other systems keep them elsewhere, and are not without them.
	certificates) [[ -n ${SSL_CERT_FILE:-}${SSL_CERT_DIR:-} || -s /etc/ssl/certs/ca-certificates.crt ]] || ! has_command apt-get ;;
	git) has_command git ;;
	vulkan-headers) has_headers vulkan/vulkan_core.h ;;
	vulkan-loader) has_library libvulkan.so.1 ;;
	vulkan-driver) [[ -n ${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-} ]] || has_manifest 'icd.d/*' ;;
	lavapipe) [[ -n ${VK_DRIVER_FILES:-}${VK_ICD_FILENAMES:-} ]] || has_manifest 'icd.d/lvp*' ;;
	validation) [[ -n ${VK_LAYER_PATH:-} ]] || has_manifest 'explicit_layer.d/*khronos_validation' ;;
	x11-headers) has_headers X11/Xlib.h X11/Xcursor/Xcursor.h X11/extensions/{XInput2,Xinerama,Xrandr,xf86vmode}.h GL/gl.h ;;
	xvfb) has_command Xvfb ;;
	xdotool) has_command xdotool ;;
	numpy) /usr/bin/python3 -c 'import numpy' 2>/dev/null ;;
	openexr) has_command exrheader ;;
	dpkg) has_command dpkg-deb && has_command objdump ;;
	mingw) has_command x86_64-w64-mingw32-gcc ;;
	gdal) has_command gdal_translate ;;
	esac
}

# Where conda-forge's lavapipe and validation layer go, which are newer than a distribution's.
newer_vulkan=${XDG_CACHE_HOME:-${HOME:-}/.cache}/firn/newer-vulkan

# Installs both if need be, and points Vulkan at the layer.
use_newer_layer() {
	local home=$newer_vulkan
	local layer=$home/layer/validation.json
	if [[ ! -f $layer ]]; then
		if ! has_command micromamba; then
			echo "firn: conda-forge's Vulkan layer and lavapipe are installed with micromamba; put that on PATH, then run this again" >&2
			exit 1
		fi
		echo "firn: installing mesa-lavapipe and vulkan-validation-layers into $home" >&2
		micromamba create -q -y -p "$home" --override-channels -c conda-forge mesa-lavapipe vulkan-validation-layers >&2
		# Its manifest leaves the library to the search path, where the system's would be found.
		mkdir -p "${layer%/*}"
		local manifest
		manifest=$(<"$home/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json")
		echo "${manifest/libVkLayer_/"$home/lib/libVkLayer_"}" >"$layer"
	fi
	# The system's driver would load its own C++ library first, which may be too old for the layer.
	export VK_LAYER_PATH=${layer%/*} LD_PRELOAD=$home/lib/libstdc++.so.6
}

use_newer_vulkan() {
	use_newer_layer
	VK_DRIVER_FILES=$(compgen -G "$newer_vulkan/share/vulkan/icd.d/lvp_icd*.json")
	export VK_DRIVER_FILES
}

# Installs the needs that are not met, or says what to install and exits.
require() {
	if ! has_command go; then
		echo "firn: Go is not on PATH; install it from https://go.dev/dl/" >&2
		exit 1
	fi
	local need entry names packages=() descriptions=()
	for need in "$@"; do
		has_need "$need" && continue
		entry=$(describe_need "$need")
		read -ra names <<<"${entry%|*}"
		packages+=("${names[@]}")
		descriptions+=("${entry#*|}")
	done
	((${#packages[@]})) || return 0

	if ! has_command apt-get; then
		echo "firn: install these with your package manager, then run this again:" >&2
		printf '  %s\n' "${descriptions[@]}" >&2
		exit 1
	fi
	local as_root=(env DEBIAN_FRONTEND=noninteractive)
	if ((EUID != 0)); then
		if ! has_command sudo; then
			echo "firn: there is no sudo here; as root, run: apt-get install ${packages[*]}" >&2
			exit 1
		fi
		as_root=(sudo "${as_root[@]}")
	fi
	echo "firn: installing ${packages[*]}" >&2
	# Results own stdout. One unreachable source fails the update, yet need not stop the install.
	"${as_root[@]}" apt-get update -qq >&2 || true
	if ! "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${packages[@]}" >&2; then
		echo "firn: apt-get failed; install ${packages[*]}, then run this again" >&2
		exit 1
	fi
}
