#include "quarry.h"

#include "support.h"

#include <stdlib.h>

#define MAX_PIECES 8

static void spawn_boulder(Quarry *quarry, uint32_t cell)
{
	RiftRockPiece pieces[MAX_PIECES];
	size_t count = rift_rock_boulder(quarry->rock, cell, pieces, MAX_PIECES);
	quarry->boulders = reserve(quarry->boulders, &quarry->capacity, quarry->count + MAX_PIECES, sizeof(Boulder));
	for (size_t i = 0; i < count && i < MAX_PIECES; i++)
		quarry->boulders[quarry->count++] = (Boulder){cell, pieces[i]};
}

static void spawn_shell(Quarry *quarry)
{
	size_t count = rift_rock_present(quarry->rock, NULL, 0);
	uint32_t *cells = allocate(count, sizeof *cells);
	rift_rock_present(quarry->rock, cells, count);
	quarry->count = 0;
	for (size_t i = 0; i < count; i++)
		spawn_boulder(quarry, cells[i]);
	free(cells);
}

bool quarry_open(Quarry *quarry, const RiftMap *map, RiftError *error)
{
	*quarry = (Quarry){.rock = rift_rock_create(map, error)};
	if (quarry->rock)
		spawn_shell(quarry);
	return quarry->rock != NULL;
}

void quarry_close(Quarry *quarry)
{
	rift_rock_destroy(quarry->rock);
	free(quarry->boulders);
}

void quarry_take_over(Quarry *quarry, const Quarry *old)
{
	size_t size = rift_rock_save(old->rock, NULL, 0);
	void *bytes = allocate(size, 1);
	rift_rock_save(old->rock, bytes, size);
	if (rift_rock_restore(quarry->rock, bytes, size, NULL))
		spawn_shell(quarry);
	free(bytes);
}

uint32_t quarry_dig(Quarry *quarry, uint32_t cell)
{
	RiftRockSpawns spawns;
	rift_rock_dig(quarry->rock, cell, &spawns);
	for (size_t i = quarry->count; i-- > 0;)
		if (quarry->boulders[i].cell == cell)
			quarry->boulders[i] = quarry->boulders[--quarry->count];
	for (uint32_t i = 0; i < spawns.count; i++)
		spawn_boulder(quarry, spawns.cells[i]);
	return spawns.count;
}
