/* Pieces of a source that are short enough to show. */
#ifndef RIFT_MANUAL_SNIPPET_H
#define RIFT_MANUAL_SNIPPET_H

#include "doc/node.h"

#define RIFT_LONGEST_SNIPPET 1200

/* The lines that a node stands on and some around them, as far as those are short. A long node is cut. */
RiftStr rift_snippet_of(RiftStr text, const RiftNode *node, size_t lines_around, size_t *lines_before);
/* Without their line ends, and without the indentation that all share. */
RiftStrList rift_snippet_lines(RiftArena *arena, RiftStr snippet);
/* The text itself, or its start and an ellipsis. */
RiftStr rift_shortened(RiftArena *arena, RiftStr text, size_t longest);

#endif
