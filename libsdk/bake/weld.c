/* meshoptimizer welds too, but waits for memory at every vertex. With the hashes known first, we can fetch ahead. */
#include "bake/weld.h"

#include <string.h>

#define LOOK_AHEAD 16

static void hash_stream(uint32_t *hashes, RiftWeldStream stream, size_t vertex_count)
{
	const char *at = stream.values;
	for (size_t vertex = 0; at && vertex < vertex_count; vertex++)
	{
		uint64_t hash = hashes[vertex];
		for (size_t i = 0; i < stream.width; i++, at += sizeof(uint32_t))
		{
			uint32_t word;
			memcpy(&word, at, sizeof word);
			hash = (hash ^ hash >> 32 ^ word) * 0x9e3779b97f4a7c15u;
		}
		hashes[vertex] = (uint32_t)(hash >> 32);
	}
}

static bool are_equal(const RiftWeldStream *streams, size_t stream_count, size_t a, size_t b)
{
	for (const RiftWeldStream *stream = streams; stream < streams + stream_count; stream++)
	{
		const char *values = stream->values;
		size_t size = stream->width * sizeof(uint32_t);
		if (values && memcmp(values + a * size, values + b * size, size) != 0)
			return false;
	}
	return true;
}

uint32_t *rift_weld(const RiftWeldStream *streams, size_t stream_count, size_t vertex_count, RiftArena *arena)
{
	RiftArena scratch = {0};
	uint32_t *firsts = RIFT_NEW_RAW(arena, uint32_t, vertex_count);
	uint32_t *hashes = RIFT_NEW(&scratch, uint32_t, vertex_count + LOOK_AHEAD);
	for (size_t i = 0; i < stream_count; i++)
		hash_stream(hashes, streams[i], vertex_count);

	/* A slot holds one more than a vertex, or 0. */
	size_t slot_count = 2 * vertex_count;
	uint32_t *slots = RIFT_NEW_RAW(&scratch, uint32_t, slot_count);
	memset(slots, 0, slot_count * sizeof *slots);
	for (uint32_t vertex = 0; vertex < vertex_count; vertex++)
	{
		__builtin_prefetch(&slots[(uint64_t)hashes[vertex + LOOK_AHEAD] * slot_count >> 32]);
		size_t at = (uint64_t)hashes[vertex] * slot_count >> 32;
		while (slots[at] &&
		       (hashes[slots[at] - 1] != hashes[vertex] || !are_equal(streams, stream_count, slots[at] - 1, vertex)))
			at = at + 1 < slot_count ? at + 1 : 0;
		slots[at] = slots[at] ? slots[at] : vertex + 1;
		firsts[vertex] = slots[at] - 1;
	}
	rift_arena_free(&scratch);
	return firsts;
}
