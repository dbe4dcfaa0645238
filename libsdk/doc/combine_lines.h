/* A three-way merge by lines, for text that has no tree. */
#ifndef RIFT_DOC_COMBINE_LINES_H
#define RIFT_DOC_COMBINE_LINES_H

#include "base/str.h"

typedef struct RiftLineMerge
{
	/* With the last version's line ends. Not to be used if there is a clash. */
	RiftStr text;
	/* The lines of the original, from 1, at which versions made different changes. */
	RIFT_ARRAY(size_t) clashes;
} RiftLineMerge;

/* `texts[0]` is the original. Lines that two versions add at one place clash, unless `adds_freely`, as in a table. */
RiftLineMerge rift_combine_lines(RiftArena *arena, const RiftStr *texts, size_t count, bool adds_freely);

#endif
