#!/bin/sh
# usage: install.sh install|uninstall BUILD_FOLDER VERSION, with PREFIX, LIBDIR and DESTDIR in the environment
set -eu

action=$1 build=$2 version=$3

# absolute PATH BASE. Not every shell expands the tilde in `make PREFIX=~/.local`.
absolute() {
	case $1 in
	\~*) realpath -ms "$HOME${1#\~}" ;;
	/*) realpath -ms "$1" ;;
	*) realpath -ms "$2/$1" ;;
	esac
}
prefix=$(absolute "${PREFIX:-/usr/local}" .)
lib=$(absolute "${LIBDIR:-lib}" "$prefix")
share=$prefix/share
stage=${DESTDIR:+$(absolute "$DESTDIR" .)}
soname=libriftmod.so.${version%%.*}

# place MODE PATH COMMAND...: the file is what the command prints. It takes the old one's place only when whole.
place() {
	mode=$1 path=$stage$2
	shift 2
	[ "$action" = install ] || { rm -f "$path" && return; }
	mkdir -p "${path%/*}"
	"$@" > "$path.new" || { rm -f "$path.new" && exit 1; }
	chmod "$mode" "$path.new"
	mv -f "$path.new" "$path"
}

# link PATH TARGET
link() {
	rm -f "$stage$1"
	[ "$action" != install ] || ln -s "$2" "$stage$1"
}

# copy_into FOLDER SOURCE...
copy_into() {
	folder=$1
	shift
	find "$@" -name node_modules -prune -o -name __pycache__ -prune -o -type f -print | while read -r file; do
		place 644 "$folder/$file" cat "$file"
	done
}

# fill TEMPLATE
fill() {
	to_prefix=$(realpath -ms --relative-to="$lib" "$prefix" | sed 's/[\\&|]/\\&/g')
	sed "s|@VERSION@|$version|; s|@SONAME@|$soname|; s|@LIB_TO_PREFIX@|$to_prefix|" "$1"
}

# A library in a folder that the loader searches is found only once its cache knows of it.
refresh_loader() {
	[ -z "$stage" ] && [ -w /etc/ld.so.cache ] || return 0
	if /sbin/ldconfig -NXv 2> /dev/null | cut -d: -f1 | grep -qxF "$lib"; then /sbin/ldconfig; fi
}

umask 022
place 755 "$prefix/bin/riftmod" cat "$build/riftmod"
place 644 "$lib/libriftmod.a" cat "$build/libriftmod.a"
place 644 "$lib/libriftmod.so.$version" cat "$build/libriftmod.so"
link "$lib/$soname" "libriftmod.so.$version"
link "$lib/libriftmod.so" "$soname"
(cd libsdk && copy_into "$prefix" include)
place 644 "$lib/pkgconfig/riftmod.pc" fill packaging/riftmod.pc.in
place 644 "$lib/cmake/riftmod/riftmod-config.cmake" fill packaging/cmake/linux.cmake.in
place 644 "$lib/cmake/riftmod/riftmod-config-version.cmake" fill packaging/cmake/version.cmake.in

place 644 "$share/man/man1/riftmod.1" "$build/riftmod" man
place 644 "$share/bash-completion/completions/riftmod" cat cli/completions/riftmod.bash
place 644 "$share/zsh/site-functions/_riftmod" cat cli/completions/riftmod.zsh
place 644 "$share/fish/vendor_completions.d/riftmod.fish" cat cli/completions/riftmod.fish
copy_into "$share/riftmod" addons editors/notepad-plus-plus
copy_into "$share/doc/riftmod" README.md CHANGELOG.md LICENSE docs
refresh_loader

if [ "$action" = install ]; then
	echo "Installed riftmod $version in $stage$prefix."
else
	for folder in "$prefix/include" "$lib/cmake" "$share" "$share/doc"; do
		[ ! -d "$stage$folder/riftmod" ] || find "$stage$folder/riftmod" -type d -empty -delete
	done
	echo "Removed riftmod from $stage$prefix."
fi
