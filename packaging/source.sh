#!/bin/sh
# Makes the source tarball, whose bytes depend only on the files' names, contents and the commit's date.
set -eu
. packaging/common.sh

name=riftmod-$version
if [ -e .git ]; then
	git ls-files -z > "$work/files"
else
	find . \( -name build -o -name node_modules -o -name __pycache__ \) -prune -o -type f -printf '%P\0' > "$work/files"
fi
sort -z -o "$work/files" "$work/files"
tar --create --file "$work/$name.tar" --format=gnu --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX \
	--hard-dereference --mtime="@$SOURCE_DATE_EPOCH" --transform="s|^|$name/|" --null --files-from="$work/files"
gzip -9n "$work/$name.tar"
deliver "$name.tar.gz"
