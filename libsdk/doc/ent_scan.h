/* The brace grammar as a stream of lines and braces. Comments, `#ifdef` and faults within a line end here. */
#ifndef RIFT_DOC_ENT_SCAN_H
#define RIFT_DOC_ENT_SCAN_H

#include "doc/readers.h"

typedef enum RiftEntItem
{
	RIFT_ENT_END,
	/* A key and its value. */
	RIFT_ENT_NODE,
	RIFT_ENT_OPEN,
	RIFT_ENT_CLOSE
} RiftEntItem;

typedef struct RiftEntScanner
{
	RiftDoc *doc;
	/* NULL on a second pass, which reports nothing and adds nothing to the document. */
	RiftTask *task;
	const char *at, *end;
	/* Where the last item starts, where its line does, and that line's first character that is not blank. */
	const char *item, *line, *line_text;
	uint16_t arm, arm_count;
	bool is_in_merge, lacks_comment_end, has_no_break_space;
} RiftEntScanner;

RiftEntScanner rift_ent_scanner(RiftDoc *doc, RiftTask *task);
/* Fills `node` for RIFT_ENT_NODE. */
RiftEntItem rift_ent_scan(RiftEntScanner *scanner, RiftNode *node);

/* Adds the tokens of a sound value. */
void rift_ent_split(RiftArena *arena, const RiftDoc *doc, RiftSpan value, RiftTokens *tokens);

/* For the scanner's own files. Each starts at `scanner->item` and moves `scanner->at` past what it takes. */
void rift_ent_mend_quotes(RiftEntScanner *scanner, RiftNode *node);
bool rift_ent_take_directive(RiftEntScanner *scanner);
bool rift_ent_take_merge_marker(RiftEntScanner *scanner);
void rift_ent_end_directives(RiftEntScanner *scanner);

/* If `at` is `float:` or the like before a value, moves it past that. */
RiftValueType rift_ent_take_type(const char **at);

static inline bool rift_ent_is_blank(char c)
{
	return c == ' ' || c == '\t' || c == '\r';
}

static inline const char *rift_ent_line_end(const RiftEntScanner *scanner, const char *at)
{
	const char *newline = memchr(at, '\n', (size_t)(scanner->end - at));
	return newline ? newline : scanner->end;
}

#endif
