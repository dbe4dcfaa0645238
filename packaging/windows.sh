#!/bin/sh
# Makes the Windows zip from what `make windows` has built.
set -eu
. packaging/common.sh

name=riftmod-$version-windows-x64
top=$work/$name
mkdir -p "$top/lib/cmake/riftmod"
cp build/windows/riftmod.exe build/windows/riftmod.dll cli/completions/riftmod.ps1 README.md CHANGELOG.md "$top"
cp LICENSE "$top/LICENSE.txt"
cp build/windows/libriftmod.dll.a build/windows/riftmod.def "$top/lib"
cp packaging/cmake/windows.cmake "$top/lib/cmake/riftmod/riftmod-config.cmake"
sed "s|@VERSION@|$version|" packaging/cmake/version.cmake.in > "$top/lib/cmake/riftmod/riftmod-config-version.cmake"
cp -R libsdk/include "$top"
tar -c --exclude=node_modules --exclude=__pycache__ docs addons editors/notepad-plus-plus | tar -x -C "$top"
third_party libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base > "$top/THIRD-PARTY.txt"

chmod -R u=rwX,go=rX "$top"
find "$top" -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
(cd "$work" && find "$name" -type f | sort | zip -q -9 -X "$name.zip" -@)
deliver "$name.zip"
