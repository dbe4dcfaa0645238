/* A second opinion on a brace file whose braces pair up, but whose indentation says that they pair wrongly. */
#ifndef RIFT_DOC_JUDGE_H
#define RIFT_DOC_JUDGE_H

#include "doc/doc.h"

typedef struct RiftJudge
{
	/* How much is wrong with the document's present tree. */
	size_t (*count_faults)(void *context, RiftDoc *doc);
	void *context;
} RiftJudge;

/* As rift_doc_read_as, but such braces are reported only if mending them leaves fewer faults. `judge` may be NULL. */
RiftDoc *rift_doc_read_judged(RiftArena *arena, RiftSyntax syntax, RiftStr name, RiftStr content,
                              const RiftJudge *judge, RiftTask *task);

#endif
