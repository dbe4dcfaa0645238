#include "resolve/index.h"

void rift_index_add(RiftArena *arena, RiftIndex *index, const RiftSummary *summary, size_t file)
{
	for (size_t i = 0; i < summary->definitions.count; i++)
	{
		const RiftDefinition *definition = &summary->definitions.items[i];
		while (index->tables.count <= definition->kind->index)
			RIFT_PUSH(arena, &index->tables, (RiftTable){0});
		size_t next = index->entries.count;
		/* The summaries lie far apart, so a search that compared with their own texts would wait for memory. */
		RiftStr name = rift_str_copy(arena, definition->name);
		if (rift_table_add(arena, &index->tables.items[definition->kind->index], name, next) == next)
			RIFT_PUSH(arena, &index->entries, (RiftIndexEntry){definition, summary, file});
	}
}

const RiftIndexEntry *rift_index_find(const RiftIndex *index, const RiftNameKind *kind, RiftStr name)
{
	size_t found =
	    kind->index < index->tables.count ? rift_table_get(&index->tables.items[kind->index], name) : RIFT_NONE;
	return found == RIFT_NONE ? NULL : &index->entries.items[found];
}
