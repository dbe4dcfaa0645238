#!/bin/sh
# Makes the Debian package from what `make` has built.
set -eu
. packaging/common.sh

if [ -e .git ]; then author=$(git log -1 --format='%an <%ae>'); else author="The riftmod authors <nobody@riftmod.example>"; fi
maintainer=${DEBEMAIL:+"${DEBFULLNAME:-The riftmod authors} <$DEBEMAIL>"}
maintainer=${maintainer:-$author}
architecture=$(dpkg --print-architecture)
root=$work/debian/riftmod
lib=usr/lib/$(dpkg-architecture -q DEB_HOST_MULTIARCH)
doc=$root/usr/share/doc/riftmod

DESTDIR=$root PREFIX=/usr LIBDIR=/$lib sh scripts/install.sh install build "$version" > /dev/null
strip --strip-unneeded -R .comment -R .note "$root/usr/bin/riftmod" "$root/$lib/libriftmod.so.$version"
strip --strip-debug --enable-deterministic-archives -R .comment -R .note "$root/$lib/libriftmod.a"
mv "$root/usr/share/zsh/site-functions" "$root/usr/share/zsh/vendor-completions"
mv "$doc/LICENSE" "$doc/copyright"
# shellcheck disable=SC2119
third_party > "$doc/THIRD-PARTY.txt"
printf 'riftmod (%s) unstable; urgency=medium\n\n  * See CHANGELOG.md.\n\n -- %s  %s\n' \
	"$version" "$maintainer" "$(date -R -d "@$SOURCE_DATE_EPOCH")" | tee "$work/debian/changelog" > "$doc/changelog"
gzip -9n "$doc/changelog" "$root/usr/share/man/man1/riftmod.1"
install -D -m 644 packaging/debian/lintian-overrides "$root/usr/share/lintian/overrides/riftmod"

sed "s|@MAINTAINER@|$(echo "$maintainer" | sed 's/[\\&|]/\\&/g')|" packaging/debian/control.in > "$work/debian/control"
mkdir "$root/DEBIAN"
echo "libriftmod ${version%%.*} riftmod (>= $version)" > "$root/DEBIAN/shlibs"
echo "activate-noawait ldconfig" > "$root/DEBIAN/triggers"
(cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum > DEBIAN/md5sums)
(
	cd "$work"
	dpkg-shlibdeps --warnings=0 "$root/usr/bin/riftmod" "$root/$lib/libriftmod.so.$version"
	dpkg-gencontrol -P"$root"
)
dpkg-deb --root-owner-group -Zxz --build "$root" "$work" > /dev/null
deliver "riftmod_${version}_$architecture.deb"
