/* What the splicers of the three syntaxes share. Others use doc/splice.h. */
#ifndef RIFT_DOC_SPLICER_H
#define RIFT_DOC_SPLICER_H

#include "base/buffer.h"
#include "doc/splice.h"

/* The new text is `out`, and then the old one from `done` on. */
typedef struct RiftSplicer
{
	const RiftDoc *doc;
	RiftStr text;
	RiftBuffer out;
	size_t done;
	const char *line_end;
	/* One level of the file's indentation. */
	RiftStr step;
} RiftSplicer;

/* How new nodes are laid out: on lines of their own from this indentation on, or else on the line that is there. */
typedef struct RiftSpliceLayout
{
	bool has_lines;
	RiftStr indent;
} RiftSpliceLayout;

typedef struct RiftSpliceSyntax
{
	size_t (*start)(RiftStr text, const RiftNode *node);
	void (*set)(RiftSplicer *splicer, const RiftNode *node, const RiftNewNode *changed);
	void (*add)(RiftSplicer *splicer, const RiftNode *parent, const RiftNewNode *added, const RiftNode *next);
	void (*remove)(RiftSplicer *splicer, const RiftNode *node);
	void (*write_file)(RiftSplicer *splicer, const RiftNewNode *node);
} RiftSpliceSyntax;

extern const RiftSpliceSyntax rift_ent_splices, rift_json_splices, rift_xml_splices;

/* Copies the old text up to `start`, and passes over it up to `end`. What is appended next stands in between. */
void rift_splicer_cut(RiftSplicer *splicer, size_t start, size_t end);
/* Starts a line, or else writes `otherwise`. */
void rift_splicer_break(RiftSplicer *splicer, RiftSpliceLayout layout, const char *otherwise);
/* That of the line which holds `at`. It has lines if only blanks stand before `at`. */
RiftSpliceLayout rift_splicer_layout(const RiftSplicer *splicer, size_t at);
RiftSpliceLayout rift_splicer_deeper(const RiftSplicer *splicer, RiftSpliceLayout layout);

/* Passes over line ends too. */
size_t rift_before_spaces(RiftStr text, size_t at);
/* NULL if no child has the key. */
const RiftNode *rift_last_named(const RiftNode *parent, RiftStr key);

#endif
