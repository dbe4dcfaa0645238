#!/bin/sh
# Cross-builds riftmod's libraries as static ones for Windows, from the source packages of this Debian or Ubuntu.
# usage: windows-libraries.sh PREFIX
set -eu

mkdir -p "$1"
prefix=$(cd "$1" && pwd)
target=x86_64-w64-mingw32
# MinGW's own printf and strtod round as glibc's do, so both systems write the same bytes.
flags="-O2 -DNDEBUG -ffp-contract=off -D__USE_MINGW_ANSI_STDIO=1 -ffunction-sections -w"
jobs=$(getconf _NPROCESSORS_ONLN)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
cd "$work"
mkdir -p "$prefix/lib" "$prefix/include/cjson" sources lists/partial cache

# A private copy of the system's package sources, turned to source packages, needs no root and changes no setting.
for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.list /etc/apt/sources.list.d/*.sources; do
	if [ -f "$list" ] && grep -qE '^[^#]*/(debian|ubuntu)' "$list"; then
		sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" > "sources/$(basename "$list")"
	fi
done
apt() {
	apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/sources" \
		-o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" "$@"
}

# Prints a step's output only if it fails.
quietly() {
	"$@" > "$work/log" 2>&1 || { cat "$work/log" && exit 1; }
}

# archive NAME COMPILER-AND-FLAGS SOURCE...
archive() {
	name=$1 compiler=$2
	shift 2
	echo "CROSS $name"
	# shellcheck disable=SC2086
	printf '%s\n' "$@" | xargs -P "$jobs" -I {} $target-$compiler $flags -c {} -o {}.o
	# shellcheck disable=SC2046
	$target-ar rcs "$prefix/lib/lib$name.a" $(printf '%s.o ' "$@")
}

# with_cmake FOLDER OPTION...
with_cmake() {
	folder=$1
	shift
	echo "CROSS $folder"
	quietly cmake -S "$folder" -B "$folder/cross" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$target-gcc \
		-DCMAKE_FIND_ROOT_PATH=/usr/$target -DCMAKE_C_FLAGS="$flags" -DCMAKE_INSTALL_PREFIX="$prefix" \
		-DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS=OFF "$@"
	quietly cmake --build "$folder/cross" --parallel "$jobs" --target install
}

apt update || echo "The package lists could not all be refreshed; going on with those at hand."
quietly apt source cjson libxml2 lua5.4 meshoptimizer libzip libdeflate utf8proc cmark libmicrohttpd

archive cjson "gcc -DCJSON_HIDE_SYMBOLS" cjson-*/cJSON.c
cp cjson-*/cJSON.h "$prefix/include/cjson"

rm lua5.4-*/src/lua.c lua5.4-*/src/luac.c
multiarch=$(echo lua5.4-*/src)/lua5.4-deb-multiarch.h
echo "#define DEB_HOST_MULTIARCH \"$target\"" > "$multiarch"
archive lua gcc lua5.4-*/src/*.c
cp lua5.4-*/src/lua.h lua5.4-*/src/luaconf.h lua5.4-*/src/lualib.h lua5.4-*/src/lauxlib.h "$multiarch" "$prefix/include"

archive meshoptimizer "g++ -fno-exceptions" meshoptimizer-*/src/*.cpp
cp meshoptimizer-*/src/meshoptimizer.h "$prefix/include"

archive deflate "gcc -I$(echo libdeflate-*/)" libdeflate-*/lib/*.c libdeflate-*/lib/x86/*.c
cp libdeflate-*/libdeflate.h "$prefix/include"

archive utf8proc "gcc -DUTF8PROC_STATIC" utf8proc-*/utf8proc.c
cp utf8proc-*/utf8proc.h "$prefix/include"

with_cmake cmark-*/ -DCMARK_TESTS=OFF -DCMARK_SHARED=OFF -DBUILD_TESTING=OFF -DCMAKE_CXX_COMPILER=$target-g++

# Without TLS it needs no other library, and may be linked statically under the eCos licence.
echo "CROSS microhttpd"
mkdir microhttpd
(
	cd microhttpd
	quietly ../libmicrohttpd-*/configure --host=$target --prefix="$prefix" --libdir="$prefix/lib" \
		--disable-shared --disable-https --disable-curl --disable-doc --disable-examples --disable-bauth \
		--disable-dauth --disable-httpupgrade CFLAGS="$flags"
	quietly make -j "$jobs" -C src/microhttpd install
	quietly make -C src/include install
)

# stb and xxHash are whole in their headers, which are the same on every system.
cp -R /usr/include/stb /usr/include/xxhash.h "$prefix/include"
# By name, since newer releases add stb_image_resize2, which defines the same functions with other parameters.
for name in stb_image stb_image_resize stb_image_write stb_dxt stb_vorbis; do
	printf '#include <string.h>\n#define %s_IMPLEMENTATION\n#include "%s"\n' \
		"$(echo "$name" | tr '[:lower:]' '[:upper:]')" "$prefix/include/stb/$name.h" > "$name.c"
done
archive stb gcc stb_*.c

off() {
	pattern=$1
	shift
	for name in "$@"; do echo "-D$pattern$name=OFF"; done
}
# shellcheck disable=SC2046
with_cmake libzip-*/ $(off ENABLE_ COMMONCRYPTO GNUTLS MBEDTLS OPENSSL WINDOWS_CRYPTO BZIP2 LZMA ZSTD) \
	$(off BUILD_ TOOLS REGRESS EXAMPLES DOC OSSFUZZ)
# shellcheck disable=SC2046
with_cmake libxml2-*/ -DHAVE_PTHREAD_H=0 $(off LIBXML2_WITH_ C14N CATALOG DEBUG DOCB FTP HTML HTTP ICONV ICU LZMA MODULES PROGRAMS PYTHON \
	SCHEMAS SCHEMATRON TESTS XINCLUDE XPATH XPTR ZLIB)
