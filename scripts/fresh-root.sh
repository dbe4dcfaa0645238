#!/bin/sh
# Proves on a bare Debian, made by debootstrap in a new FOLDER, that riftmod needs nothing that it does not declare.
# usage, as root: fresh-root.sh readme FOLDER    the README's first commands, in a clone of the last commit
#                 fresh-root.sh deb FOLDER       the package that `make dist-deb` has made
# MIRROR names a Debian mirror in place of debootstrap's own. FOLDER stays, with nothing mounted in it.
set -eu

case $#:${1-} in
2:readme | 2:deb) ;;
*) sed -n 's/^# //p' "$0" | head -n 4 >&2 && exit 2 ;;
esac
[ ! -e "$2" ] || { echo "$2 exists already" >&2 && exit 2; }
root=$(realpath -m "$2")
cd "$(dirname "$0")/.."

# first_block LANGUAGE PAGE
first_block() {
	awk -v fence="\`\`\`$1" '$0 == fence { inside = 1; next } inside && /^```/ { exit } inside' "$2"
}

# Runs its input there as a script. The mounts are private, and end with it.
inside() {
	cat > "$root/proof.sh"
	# shellcheck disable=SC2016
	unshare --mount sh -ec 'mount -t proc proc "$1/proc"; mount --rbind /dev "$1/dev"
		chroot "$1" env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root DEBIAN_FRONTEND=noninteractive sh -ex /proof.sh' \
		sh "$root" < /dev/null
}

prove_readme() {
	git clone -q "file://$PWD" "$root/riftmod"
	{ echo "cd /riftmod" && first_block sh "$root/riftmod/README.md"; } | inside
}

prove_deb() {
	cp build/dist/riftmod_*.deb "$root"
	first_block c docs/runtime.md > "$root/root/client.c"
	inside <<- 'SCRIPT'
		cd
		apt-get update -qq
		apt-get install -y -qq --no-install-recommends /riftmod_*.deb > /dev/null
		riftmod new rifle my_guns
		riftmod build my_guns -o mods/my_guns.rift
		riftmod test my_guns
		riftmod pack my_guns --for zip
		apt-get install -y -qq --no-install-recommends gcc libc6-dev pkgconf > /dev/null
		cc client.c $(pkg-config --cflags --libs riftmod) -o shared
		cc client.c $(pkg-config --cflags --libs --static riftmod | sed s/-lriftmod/-l:libriftmod.a/) -o static
		./shared | grep my_guns:
		apt-get purge -y -qq riftmod > /dev/null
		./static | grep my_guns:
		[ -z "$(find /usr -name '*riftmod*')" ]
	SCRIPT
}

sh scripts/packages.sh root
echo "Making a bare Debian in $root"
debootstrap --variant=minbase --include=make bookworm "$root" ${MIRROR:+"$MIRROR"} > /dev/null
cp /etc/resolv.conf /etc/hosts "$root/etc"
"prove_$1"
echo "Proved: $1"
