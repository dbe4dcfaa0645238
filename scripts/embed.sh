#!/bin/sh
# Writes the C source of rift_builtin_files (libsdk/base/builtin.h) for the files named.
set -eu

echo '#include "base/builtin.h"'
echo '#include "base/file.h"'
index=0
for file in "$@"; do
	echo "static const unsigned char file_${index}[$(wc -c < "$file") + RIFT_READ_PADDING] = {"
	od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
	echo '0};'
	index=$((index + 1))
done

echo 'const RiftBuiltinFile rift_builtin_files[] = {'
index=0
for file in "$@"; do
	echo "{{\"$file\", ${#file}}, {(const char *)file_$index, sizeof file_$index - RIFT_READ_PADDING}},"
	index=$((index + 1))
done
echo '{{0}, {0}}};'
echo "const size_t rift_builtin_file_count = $#;"
