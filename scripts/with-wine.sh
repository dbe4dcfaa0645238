#!/bin/sh
# Runs a command beside a Wine of its own, kept running so that each start of riftmod.exe is quick.
set -eu

export WINEPREFIX="$PWD/build/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
unset DISPLAY
mkdir -p "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill' EXIT
trap 'exit 1' HUP INT TERM
wineboot > /dev/null 2>&1
"$@"
