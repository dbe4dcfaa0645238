#include "workshop/ledger.h"

#include "base/buffer.h"
#include "base/table.h"

#define HASH_FORMAT "%016llx"

RiftStr rift_ledger_text(RiftParcels parcels, RiftArena *arena)
{
	RiftBuffer out = {.arena = arena};
	for (size_t i = 0; i < parcels.count; i++)
		rift_append_format(&out, HASH_FORMAT " %s\n", (unsigned long long)parcels.items[i].hash,
		                   parcels.items[i].path.data);
	return rift_buffer_text(&out);
}

RiftChanges rift_changes_since(RiftStr ledger, RiftParcels parcels, RiftArena *arena)
{
	RiftChanges changes = {.has_last_pack = true};
	RiftTable indices = {0};
	bool *was_there = RIFT_NEW(arena, bool, parcels.count);
	for (size_t i = 0; i < parcels.count; i++)
		rift_table_add(arena, &indices, parcels.items[i].path, i);
	for (RiftStr path, hash; rift_str_split(&ledger, '\n', &path) && rift_str_split(&path, ' ', &hash) && path.size;)
	{
		size_t index = rift_table_get(&indices, path);
		if (index == RIFT_NONE)
		{
			RIFT_PUSH(arena, &changes.removed, path);
			continue;
		}
		was_there[index] = true;
		if (!rift_str_equal(hash, rift_format(arena, HASH_FORMAT, (unsigned long long)parcels.items[index].hash)))
			RIFT_PUSH(arena, &changes.changed, path);
	}
	for (size_t i = 0; i < parcels.count; i++)
		if (!was_there[i])
			RIFT_PUSH(arena, &changes.added, parcels.items[i].path);
	return changes;
}
