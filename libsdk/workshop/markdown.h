/* Markdown in the sites' own markup. Raw HTML stays text, comments are dropped, and only links to the web are kept. */
#ifndef RIFT_WORKSHOP_MARKDOWN_H
#define RIFT_WORKSHOP_MARKDOWN_H

#include "base/buffer.h"

typedef enum RiftMarkup
{
	RIFT_BBCODE,
	RIFT_HTML
} RiftMarkup;

/* The text of each top-level block, so that a description can be cut between two. */
RiftStrList rift_markdown_convert(RiftStr markdown, RiftMarkup markup, RiftArena *arena);
/* Text that shows as it is typed. */
void rift_append_verbatim(RiftBuffer *out, RiftStr text, RiftMarkup markup);

#endif
