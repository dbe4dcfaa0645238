#!/bin/sh
# Installs the missing Debian packages of the groups named. On other systems it names what is needed.
# With --list first, it only prints the packages.
set -eu

group() {
	case $1 in
	build) echo gcc libc6-dev pkg-config libcjson-dev libxml2-dev liblua5.4-dev libmeshoptimizer-dev libstb-dev \
		libzip-dev libdeflate-dev libxxhash-dev libutf8proc-dev libcmark-dev libmicrohttpd-dev zlib1g-dev ;;
	test) echo libcmocka-dev python3 g++ ;;
	bench) echo python3 time gltfpack libxml2-utils libembree-dev libsqlite3-dev zip ;;
	client) echo libsdl2-dev libepoxy-dev libgl1-mesa-dri ;;
	# Independent programs that some tests compare with or run under. Those tests are skipped without them.
	peers) echo neovim luajit mono-mcs mono-runtime parallel xvfb xauth blender python3-numpy unzip python3-vdf imagemagick \
		libxml2-utils man-db zsh fish shellcheck chromium ;;
	node) command -v npm > /dev/null || echo nodejs npm ;;
	fuzz) echo clang libclang-rt-dev ;;
	lint) echo clang-format clang-tidy mingw-w64-x86-64-dev libsdl2-dev libepoxy-dev libembree-dev libsqlite3-dev ;;
	windows) echo gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 libz-mingw-w64-dev cmake dpkg-dev ;;
	# Without the preloader, address randomisation now and then takes a page that Wine needs, and it fails to start.
	wine) echo wine wine64 wine64-preloader ;;
	root) echo debootstrap git ;;
	dist) echo dpkg-dev binutils zip ;;
	test-dist) echo python3 python3-yaml git cmake lintian man-db ;;
	*) echo "packages.sh: no group named $1" >&2 && exit 2 ;;
	esac
}

if [ "$1" = --list ]; then
	group "$2" | tr ' ' '\n'
	exit
fi

wanted=$(for name in "$@"; do group "$name"; done)

if ! command -v apt-get > /dev/null; then
	# shellcheck disable=SC2086
	echo "This needs your system's equivalents of these Debian packages:" $wanted
	exit 0
fi

missing=
for package in $wanted; do
	dpkg-query -W -f '${db:Status-Status}\n' "$package" 2> /dev/null | grep -qx installed || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root() {
	[ "$(id -u)" = 0 ] || set -- sudo "$@"
	echo "+ $*"
	"$@"
}

as_root apt-get update -qq || echo "The package lists could not all be refreshed; going on with those at hand."
# shellcheck disable=SC2086
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing
