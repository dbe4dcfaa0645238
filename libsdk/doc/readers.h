/* What the readers of doc/ share. Each fills a document whose source is open. */
#ifndef RIFT_DOC_READERS_H
#define RIFT_DOC_READERS_H

#include "doc/judge.h"

#define RIFT_MAX_VALUE_COUNT 255
/* A node is up to 32 times the size of its text. */
#define RIFT_MAX_NODES 10000000
/* Of a JSON or XML file, where each costs another pass over the text. */
#define RIFT_MAX_SYNTAX_FAULTS 32

void rift_read_ent(RiftDoc *doc, const RiftJudge *judge, RiftTask *task);
void rift_read_json(RiftDoc *doc, RiftTask *task);
void rift_read_xml(RiftDoc *doc, RiftTask *task);

/* Reports, and marks the document if the code is an error. */
RiftDiagnostic *rift_doc_fault(RiftDoc *doc, RiftTask *task, RiftDiagCode code, RiftSpan span, const char *format, ...)
    RIFT_PRINTF(5, 6);
/* Reports a tree that is past RIFT_MAX_NODES or else RIFT_MAX_DEPTH, and marks the document as unread. */
void rift_doc_too_large(RiftDoc *doc, RiftTask *task, RiftSpan span, size_t node_count);

static inline RiftSpan rift_span_between(const RiftSource *source, const char *start, const char *end)
{
	return (RiftSpan){(uint32_t)(start - source->text.data), (uint32_t)(end - start)};
}

/* The size of the typographic double quote at `at`, or 0. */
static inline size_t rift_curly_quote_size(const char *at)
{
	return at[0] == '\xE2' && at[1] == '\x80' && (at[2] == '\x9C' || at[2] == '\x9D' || at[2] == '\x9E') ? 3 : 0;
}

#endif
