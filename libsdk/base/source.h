/* A text file in memory, and places in it. */
#ifndef RIFT_BASE_SOURCE_H
#define RIFT_BASE_SOURCE_H

#include "base/jobs.h"
#include "base/str.h"

/* Bytes of a source's text. */
typedef struct RiftSpan
{
	uint32_t offset, length;
} RiftSpan;

static inline size_t rift_span_end(RiftSpan span)
{
	return (size_t)span.offset + span.length;
}

/* A cursor just after a word is still on it. */
static inline bool rift_span_touches(RiftSpan span, size_t offset)
{
	return offset >= span.offset && offset <= rift_span_end(span);
}

static inline RiftSpan rift_span_from(size_t start, size_t end)
{
	return (RiftSpan){(uint32_t)start, (uint32_t)(end > start ? end - start : 0)};
}

static inline RiftStr rift_span_text(RiftStr text, RiftSpan span)
{
	return rift_str_slice(text, span.offset, rift_span_end(span));
}

/* Where a diagnostic points. `{.file = name}` is the file as a whole. */
typedef struct RiftPlace
{
	RiftStr file;
	/* From 1. A column counts characters, a tab as one. */
	uint32_t line, column;
	RiftSpan span;
	/* The line, or the part of a long one around the span, and where the span starts in it. */
	RiftStr excerpt;
	uint32_t excerpt_offset;
} RiftPlace;

/* Start with `{.name = name, .text = text, .arena = arena}`. Lines are found when the first place is asked for. */
typedef struct RiftSource
{
	RiftStr name;
	RiftStr text;
	RiftArena *arena;
	RIFT_ARRAY(struct RiftSourceMark) marks;
} RiftSource;

/* The place points into the source's name and text. */
RiftPlace rift_source_place(RiftSource *source, RiftSpan span);
/* For a source that threads share, since asking for a place adds to its marks. */
RiftPlace rift_source_place_locked(RiftSource *source, RiftLock *lock, RiftSpan span);

#endif
