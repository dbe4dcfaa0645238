#include "runtime/world/names.h"

#include <string.h>

/* FNV-1a, which needs no length and so reads a short name once. */
uint32_t rift_name_hash(const char *text)
{
	uint32_t hash = 2166136261u;
	for (; *text; text++)
		hash = (hash ^ (unsigned char)*text) * 16777619u;
	return hash ^ hash >> 15;
}

static NameSlot *slot_for(const Names *names, const char *text, uint32_t hash)
{
	for (size_t at = hash;; at++)
	{
		NameSlot *slot = &names->slots[at & (names->slot_count - 1)];
		if (!slot->name || (slot->hash == hash && strcmp(rift_names_text(names, slot->name), text) == 0))
			return slot;
	}
}

RiftName rift_names_find(const Names *names, const char *text)
{
	return names->slot_count ? slot_for(names, text, rift_name_hash(text))->name : 0;
}

static bool grow_slots(Names *names, const RiftAllocator *allocator, RiftError *error)
{
	Names grown = *names;
	grown.slot_count = names->slot_count ? names->slot_count * 2 : 128;
	grown.slots = RIFT_TAKE(allocator, NameSlot, grown.slot_count, error);
	if (!grown.slots)
		return false;
	for (const NameSlot *slot = names->slots; names->slot_count && slot < names->slots + names->slot_count; slot++)
		if (slot->name)
			*slot_for(&grown, rift_names_text(names, slot->name), slot->hash) = *slot;
	rift_give_back(allocator, names->slots);
	*names = grown;
	return true;
}

bool rift_names_add(Names *names, const char *text, RiftName *name, const RiftAllocator *allocator, RiftError *error)
{
	*name = rift_names_find(names, text);
	if (*name || !*text)
		return true;
	if (names->count * 2 >= names->slot_count && !grow_slots(names, allocator, error))
		return false;
	char **texts = rift_take_more(allocator, names->texts, &names->capacity, names->count + 1, sizeof *texts, error);
	if (!texts)
		return false;
	names->texts = texts;
	size_t size = strlen(text) + 1;
	char *copy = rift_take_raw(allocator, size, 1, error);
	if (!copy)
		return false;
	texts[names->count++] = memcpy(copy, text, size);
	*name = (RiftName)names->count;
	uint32_t hash = rift_name_hash(text);
	*slot_for(names, text, hash) = (NameSlot){hash, *name};
	return true;
}

void rift_names_free(Names *names, const RiftAllocator *allocator)
{
	for (size_t i = 0; i < names->count; i++)
		rift_give_back(allocator, names->texts[i]);
	rift_give_back(allocator, names->texts);
	rift_give_back(allocator, names->slots);
}
