#!/usr/bin/env bash
# Builds a .tar.gz and a .deb for this machine into dist/. With --windows, it
# cross-compiles a .tar.gz for 64-bit Windows instead.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=tools/packages.sh
source tools/packages.sh

case ${1:-} in
"") require certificates git cc vulkan-headers x11-headers dpkg ;;
--windows) require certificates git cc vulkan-headers mingw ;;
*)
	echo "usage: tools/package.sh [--windows]" >&2
	exit 2
	;;
esac
if ! SOURCE_DATE_EPOCH=$(git log -1 --format=%ct 2>/dev/null); then
	echo "firn: a package names its commit, so build it in a git checkout" >&2
	exit 1
fi
export SOURCE_DATE_EPOCH CGO_ENABLED=1
umask 022
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p dist

# Go records the commit only where .git is a folder, and in a worktree or a submodule it is a file.
if [[ ! -d .git ]]; then
	echo "firn: packaging a clone of the last commit, since this is no plain checkout" >&2
	git -c advice.detachedHead=false clone -q . "$work/source"
	ln -s "$PWD/dist" "$work/source/dist"
	cd "$work/source"
	echo /dist >>.git/info/exclude
fi

# A tag such as v1.2.0 gives 1.2.0. With none, the count of commits keeps versions in order.
if version=$(git describe --tags --match 'v[0-9]*' 2>/dev/null); then
	version=${version#v}
	version=${version//-/+}
else
	version=0.0.$(git rev-list --count HEAD)+g$(git rev-parse --short HEAD)
fi

build() { go build -trimpath -buildvcs=true -ldflags='-s -w' -tags "$1" -o "$2" ./cmd/firn; }

heading() { printf '\n======== %s ========\n\n' "$1"; }

# Prints the licences of all that is linked in.
notices() {
	local name dir file files
	echo "Firn holds the following work of others."
	heading "The EPSG Geodetic Parameter Dataset"
	echo "The table of coordinate systems derives from this dataset, which the IOGP owns: https://epsg.org/terms-of-use.html"
	heading "The Vulkan headers"
	echo "Copyright The Khronos Group Inc., under the Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0"
	while read -r name dir; do
		mapfile -t files < <(find "$dir/" -maxdepth 4 -type f -regextype posix-extended ! -name '*.go' ! -path '*/testdata/*' \
			\( -iregex '.*/(licen[cs]e|copying|notice|ftl)[^/]*' -o -path '*/gofont/ttfs/README' \) | LC_ALL=C sort)
		if ((${#files[@]} == 0)); then
			echo "firn: $name has no licence file, so it cannot be shipped" >&2
			exit 1
		fi
		for file in "${files[@]}"; do
			heading "$name: ${file#"$dir/"}"
			cat "$file"
		done
	done < <(go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/firn | LC_ALL=C sort -u)
	heading "$(go env GOVERSION)"
	cat "$(go env GOROOT)/LICENSE" 2>/dev/null || echo "Copyright The Go Authors, under the licence at https://go.dev/LICENSE"
}

add_docs() {
	mkdir -p "$1"
	cp -r README.md LICENSE docs "$1"
	notices >"$1/NOTICES"
}

archive() {
	tar -C "$work" --sort=name --mtime="@$SOURCE_DATE_EPOCH" --owner=0 --group=0 --numeric-owner -czf "dist/$1.tar.gz" "$1"
	echo "dist/$1.tar.gz"
}

# Names the Debian packages of the libraries that a binary links, and the oldest libc that will do.
dependencies() {
	local library libc
	libc=$(objdump -T "$1" | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -1)
	printf 'libc6 (>= %s), libvulkan1' "${libc#GLIBC_}"
	for library in $(objdump -p "$1" | awk '$1 == "NEEDED" { print $2 }'); do
		dpkg -S "*/$library" | cut -d: -f1
	done | sort -u | grep -v '^libc6' | while read -r library; do printf ', %s' "$library"; done
}

if [[ ${1:-} == --windows ]]; then
	name=firn-$version-windows-amd64
	# The cross-compiler must see Vulkan's headers, and none of this system's others.
	headers=$(echo '#include <vulkan/vulkan_core.h>' | $(go env CC) -M -x c - | grep -o '[^ ]*/vulkan/vulkan_core.h' | head -1)
	include=${XDG_CACHE_HOME:-$HOME/.cache}/firn/windows-include
	mkdir -p "$include"
	ln -sf "${headers%/vulkan/*}"/{vulkan,vk_video} "$include"
	export GOOS=windows GOARCH=amd64 CC=x86_64-w64-mingw32-gcc CGO_CPPFLAGS=-I$include
	build "" "$work/$name/firn.exe"
	add_docs "$work/$name"
	archive "$name"
	exit
fi

name=firn-$version-linux-$(go env GOARCH)
tree=$work/$name
build "" "$tree/bin/firn"
build nowindow "$tree/bin/firn-nowindow"
add_docs "$tree/share/doc/firn"
mkdir -p "$tree"/share/{man/man1,bash-completion/completions,zsh/vendor-completions,fish/vendor_completions.d}
"$tree/bin/firn" manual | gzip -9n >"$tree/share/man/man1/firn.1.gz"
ln -s firn.1.gz "$tree/share/man/man1/firn-nowindow.1.gz"
"$tree/bin/firn" completion bash >"$tree/share/bash-completion/completions/firn"
"$tree/bin/firn" completion zsh >"$tree/share/zsh/vendor-completions/_firn"
"$tree/bin/firn" completion fish >"$tree/share/fish/vendor_completions.d/firn.fish"
archive "$name"

root=$work/deb
mkdir -p "$root/DEBIAN"
cp -a "$tree" "$root/usr"
cat LICENSE "$tree/share/doc/firn/NOTICES" >"$root/usr/share/doc/firn/copyright"
cat >"$root/DEBIAN/control" <<-EOF
	Package: firn
	Version: $version
	Architecture: $(dpkg --print-architecture)
	Maintainer: $(git log -1 --format='%cn <%ce>')
	Installed-Size: $(du -sk --apparent-size "$root/usr" | cut -f1)
	Depends: $(dependencies "$tree/bin/firn")
	Recommends: mesa-vulkan-drivers | vulkan-icd, libxcursor1, libxi6, libxinerama1, libxrandr2
	Section: graphics
	Priority: optional
	Description: snow renderer for Vulkan
	 Firn puts snow with real depth on any terrain, and lights it with thousands
	 of shadowed lamps, in a window or headless.
EOF
deb=dist/firn_${version}_$(dpkg --print-architecture).deb
dpkg-deb --root-owner-group -Zgzip --build "$root" "$deb" >/dev/null
echo "$deb"
