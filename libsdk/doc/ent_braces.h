/* Which braces are missing or spare, judged by the indentation. */
#ifndef RIFT_DOC_ENT_BRACES_H
#define RIFT_DOC_ENT_BRACES_H

#include "doc/ent_scan.h"

typedef enum RiftMendKind
{
	RIFT_ADD_CLOSE,
	RIFT_ADD_OPEN,
	RIFT_ADD_KEY,
	RIFT_DROP_BRACE
} RiftMendKind;

typedef struct RiftMend
{
	RiftMendKind kind;
	/* The start of the item that is dropped, or that the addition goes before. */
	uint32_t offset;
	/* The end of the item before that one. */
	uint32_t previous_end;
	/* The key of the block that gains a brace. */
	RiftSpan key;
} RiftMend;

typedef struct RiftMends
{
	RiftMend *items;
	size_t count;
	/* With these mends every block is indented as it nests, and no others come close. */
	bool are_certain;
} RiftMends;

/* In the order of the file. Once they are made, its braces pair up. Mends that will be judged need less proof. */
RiftMends rift_ent_find_mends(RiftDoc *doc, bool is_balanced, bool will_be_judged);
void rift_ent_report_mends(RiftDoc *doc, RiftMends mends, RiftTask *task);

/* The width of the blanks that start a line, with a tab stop every four columns. */
int rift_ent_indent(const char *line);

#endif
