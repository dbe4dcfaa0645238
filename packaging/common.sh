# shellcheck shell=sh
# What the scripts that make packages share. Each takes the version, and runs at the top of the source.
version=$1
export LC_ALL=C TZ=UTC
umask 022
mkdir -p build/dist
work=$(mktemp -d "$PWD/build/dist/.work-XXXXXX")
trap 'rm -rf "$work"' EXIT

# Every file of a source tarball has the date of its commit.
if [ -e .git ]; then last_change=$(git log -1 --format=%ct); else last_change=$(stat -c %Y Makefile); fi
export SOURCE_DATE_EPOCH="${SOURCE_DATE_EPOCH:-$last_change}"

# deliver NAME: moves a finished package out of the work folder.
deliver() {
	mv "$work/$1" "build/dist/$1"
	echo "Made build/dist/$1"
}

# third_party PACKAGE...: prints the licences of the libraries that riftmod is built with, and of these Debian packages.
third_party() {
	packages="$(sh scripts/packages.sh --list build | grep -E '^(lib|zlib)' | grep -v '^libc6') $*"
	echo "riftmod $version is built with the libraries below. Each name and version is that of a source package of"
	echo "$(sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p' /etc/os-release), which 'apt-get source' fetches. Common licences are in full at the end."
	for package in $packages; do
		dpkg-query -W -f '\n======== ${source:Package} ${source:Version}\n\n' "$package"
		cat "/usr/share/doc/$package/copyright"
	done > "$work/copyrights"
	cat "$work/copyrights"
	grep -oE '/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]' "$work/copyrights" | sort -u | while read -r licence; do
		[ ! -f "$licence" ] || { printf '\n======== %s\n\n' "$licence" && cat "$licence"; }
	done
}
