/* The files under schemas/ and templates/, which the build compiles into the program. */
#ifndef RIFT_BASE_BUILTIN_H
#define RIFT_BASE_BUILTIN_H

#include "base/str.h"

typedef struct RiftBuiltinFile
{
	/* From the top of the source tree, such as `schemas/sandbox/game.ent`. */
	RiftStr path;
	/* Followed by RIFT_READ_PADDING zero bytes. */
	RiftStr content;
} RiftBuiltinFile;

/* Sorted by path. */
extern const RiftBuiltinFile rift_builtin_files[];
extern const size_t rift_builtin_file_count;

/* The content of one of them. Its `data` is NULL if there is no such file. */
RiftStr rift_builtin_text(const char *path);
/* Of the contents of those whose paths start with `prefix`. */
uint64_t rift_builtin_hash(const char *prefix, uint64_t seed);

#endif
