/* Every name that a world has met, each kept once, so that comparing names is comparing numbers. */
#ifndef RIFT_RUNTIME_WORLD_NAMES_H
#define RIFT_RUNTIME_WORLD_NAMES_H

#include "runtime/support.h"

typedef struct NameSlot
{
	uint32_t hash;
	RiftName name;
} NameSlot;

/* Zeroed is empty. Name 0 is the empty text. */
typedef struct Names
{
	char **texts;
	size_t count, capacity;
	NameSlot *slots;
	size_t slot_count;
} Names;

uint32_t rift_name_hash(const char *text);
/* 0 for a text that is not there. */
RiftName rift_names_find(const Names *names, const char *text);
bool rift_names_add(Names *names, const char *text, RiftName *name, const RiftAllocator *allocator, RiftError *error);
void rift_names_free(Names *names, const RiftAllocator *allocator);

static inline const char *rift_names_text(const Names *names, RiftName name)
{
	return name ? names->texts[name - 1] : "";
}

#endif
