/* Reading a section that is arrays end to end. */
#ifndef RIFT_RUNTIME_CURSOR_H
#define RIFT_RUNTIME_CURSOR_H

#include "runtime/section.h"

typedef struct RiftSectionCursor
{
	const RiftSection *section;
	RiftError *error;
	uint64_t at;
	/* The error is set, and every array from then on is NULL. */
	bool has_failed;
} RiftSectionCursor;

static inline const void *rift_section_next(RiftSectionCursor *cursor, uint64_t count, size_t size, size_t alignment)
{
	const void *items = cursor->has_failed
	                        ? NULL
	                        : rift_section_range(cursor->section, cursor->at, count, size, alignment, cursor->error);
	cursor->has_failed = !items;
	cursor->at += count * size;
	return items;
}

#define RIFT_SECTION_NEXT(cursor, Type, count) \
	((const Type *)rift_section_next(cursor, count, sizeof(Type), _Alignof(Type)))

#endif
