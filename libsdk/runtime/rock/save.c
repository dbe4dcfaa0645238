/*
 * Saving what has been dug:   magic | a block's record and a bit for each of its cells | ... | checksum
 *
 * Only blocks in which something was dug are saved. Nothing is aligned.
 */
#include "runtime/rock/rock.h"

#include <stdlib.h>
#include <string.h>

#define MAGIC "RIFTROCK"
#define MAGIC_SIZE (sizeof MAGIC - 1)

typedef struct SavedBlock
{
	uint64_t key, cell_count;
} SavedBlock;

static size_t bits_size(uint64_t cell_count)
{
	return (size_t)(cell_count / 8 + (cell_count % 8 != 0));
}

static uint64_t key_of(const RiftRock *rock, const RiftLiveBlock *block)
{
	const char *name = rock->tables.names + block->record->name_at;
	uint64_t key = rift_checksum(block->record, offsetof(RiftRockBlockRecord, exposed));
	return rift_checksum_chain(key, rift_checksum(name, strlen(name)));
}

static unsigned char *write_block(const RiftRock *rock, const RiftLiveBlock *block, unsigned char *out)
{
	memcpy(out, &(SavedBlock){key_of(rock, block), block->cell_count}, sizeof(SavedBlock));
	unsigned char *bits = memset(out + sizeof(SavedBlock), 0, bits_size(block->cell_count));
	for (uint32_t i = 0; i < block->cell_count; i++)
		bits[i / 8] |= (unsigned char)((rock->states[block->first_cell + i] == RIFT_ROCK_DUG) << i % 8);
	return bits + bits_size(block->cell_count);
}

size_t rift_rock_save(const RiftRock *rock, void *bytes, size_t capacity)
{
	const RiftLiveBlock *end = rock->blocks + rock->tables.header.block_count;
	size_t size = MAGIC_SIZE + sizeof(uint64_t);
	for (const RiftLiveBlock *block = rock->blocks; block < end; block++)
		size += block->counts[RIFT_ROCK_DUG] ? sizeof(SavedBlock) + bits_size(block->cell_count) : 0;
	if (size > capacity)
		return size;
	unsigned char *out = (unsigned char *)memcpy(bytes, MAGIC, MAGIC_SIZE) + MAGIC_SIZE;
	for (const RiftLiveBlock *block = rock->blocks; block < end; block++)
		out = block->counts[RIFT_ROCK_DUG] ? write_block(rock, block, out) : out;
	memcpy(out, &(uint64_t){rift_checksum(bytes, size - sizeof(uint64_t))}, sizeof(uint64_t));
	return size;
}

typedef struct Reading
{
	const unsigned char *at, *end;
	SavedBlock block;
	const unsigned char *bits;
} Reading;

/* False at the end, or where what is left is no whole block. */
static bool read_block(Reading *reading)
{
	size_t left = (size_t)(reading->end - reading->at);
	if (left < sizeof(SavedBlock))
		return false;
	memcpy(&reading->block, reading->at, sizeof(SavedBlock));
	if (reading->block.cell_count > RIFT_ROCK_MAX_CELLS ||
	    bits_size(reading->block.cell_count) > left - sizeof(SavedBlock))
		return false;
	reading->bits = reading->at + sizeof(SavedBlock);
	reading->at = reading->bits + bits_size(reading->block.cell_count);
	return true;
}

static bool start_reading(Reading *reading, const unsigned char *bytes, size_t size)
{
	uint64_t checksum;
	if (size < MAGIC_SIZE + sizeof checksum || memcmp(bytes, MAGIC, MAGIC_SIZE) != 0)
		return false;
	*reading = (Reading){.at = bytes + MAGIC_SIZE, .end = bytes + size - sizeof checksum};
	memcpy(&checksum, reading->end, sizeof checksum);
	Reading trial = *reading;
	while (read_block(&trial))
		;
	return trial.at == trial.end && checksum == rift_checksum(bytes, size - sizeof checksum);
}

typedef struct KnownBlock
{
	uint64_t key;
	const RiftLiveBlock *block;
} KnownBlock;

static int compare_keys(const void *first, const void *second)
{
	const KnownBlock *a = first, *b = second;
	return (a->key > b->key) - (a->key < b->key);
}

static void dig_as_saved(RiftRock *rock, const RiftLiveBlock *block, const Reading *saved)
{
	for (uint32_t i = 0; i < block->cell_count && block->cell_count == saved->block.cell_count; i++)
		if (saved->bits[i / 8] >> i % 8 & 1)
			rift_rock_dig(rock, block->first_cell + i, NULL);
}

bool rift_rock_restore(RiftRock *rock, const void *bytes, size_t size, RiftError *error)
{
	Reading reading;
	if (!start_reading(&reading, bytes, size))
		return RIFT_FAIL(error, RIFT_ERROR_DAMAGED, "the saved rock is damaged");
	uint32_t count = rock->tables.header.block_count;
	KnownBlock *known = RIFT_TAKE(rock->allocator, KnownBlock, count, error);
	if (!known)
		return false;
	for (uint32_t i = 0; i < count; i++)
		known[i] = (KnownBlock){key_of(rock, &rock->blocks[i]), &rock->blocks[i]};
	qsort(known, count, sizeof *known, compare_keys);
	rift_rock_refill(rock);
	while (read_block(&reading))
	{
		const KnownBlock *found =
		    bsearch(&(KnownBlock){reading.block.key, NULL}, known, count, sizeof *known, compare_keys);
		if (found)
			dig_as_saved(rock, found->block, &reading);
	}
	rift_give_back(rock->allocator, known);
	return true;
}
