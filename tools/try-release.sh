#!/usr/bin/env bash
# Installs Firn outside the checkout in every way that it ships, and has each
# binary name its commit and capture a picture. It tries the commit at HEAD.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
commit=$(git rev-parse HEAD)
module=$(go list -m)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

packages=$(tools/package.sh)
mkdir "$work/tar"
tar -C "$work/tar" --strip-components=1 -xf "$(grep '\.tar\.gz$' <<<"$packages")"
dpkg-deb -x "$(grep '\.deb$' <<<"$packages")" "$work/deb"

cd "$work"
# Git fetches the module from this checkout, in place of its public address.
export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=url.file://$root.insteadOf GIT_CONFIG_VALUE_0=https://$module GOPRIVATE=$module
GOBIN=$work/go go install "$module/cmd/firn@$commit"

printf 'terrain = { kind = "flat", size = 16.0 }\nrender = { size = "64x36" }\n' >flat.toml
for binary in tar/bin/firn tar/bin/firn-nowindow deb/usr/bin/firn go/firn; do
	version=$("$binary" --version)
	if [[ $version != *"${commit:0:12}"* ]] && ! git -C "$root" describe --exact-match --tags >/dev/null 2>&1; then
		echo "$binary does not name commit $commit: $version" >&2
		exit 1
	fi
	rm -f out.png
	"$binary" capture flat.toml --frames 2 -o out.png
	[[ $(head -c 4 out.png | tail -c 3) == PNG ]]
	echo "$binary captured a picture: $version"
done

mkdir program && cd program
cp "$root/examples/ditch/main.go" .
go mod init example 2>/dev/null
go get "$module/render@$commit" 2>/dev/null
go run . ../flat.toml >out.png
[[ $(head -c 4 out.png | tail -c 3) == PNG ]]
echo "a program in another module drew a picture"
