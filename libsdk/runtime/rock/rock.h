/* A map's rock at runtime. */
#ifndef RIFT_RUNTIME_ROCK_ROCK_H
#define RIFT_RUNTIME_ROCK_ROCK_H

#include "format/rock.h"
#include "riftmod/rock.h"
#include "runtime/section.h"

/* The arrays of a section, all of which have been checked. */
typedef struct RiftRockTables
{
	RiftRockHeader header;
	const RiftRockBlockRecord *blocks;
	const RiftRockPieceRecord *pieces;
	const RiftRockShapeRecord *shapes;
	const RiftRockCellRecord *cells;
	const char *names;
} RiftRockTables;

/* `model_count` is that of the map's section in the same bundle. */
bool rift_rock_tables_read(RiftRockTables *tables, const RiftSection *section, uint64_t model_count, RiftError *error);

typedef struct RiftLiveBlock
{
	const RiftRockBlockRecord *record;
	RiftMatrix inverse;
	uint32_t first_cell, cell_count;
	/* By RiftRockState. */
	uint32_t counts[RIFT_ROCK_DUG + 1];
} RiftLiveBlock;

struct RiftRock
{
	const RiftAllocator *allocator;
	RiftRockTables tables;
	RiftLiveBlock *blocks;
	/* A RiftRockState for each cell. */
	uint8_t *states;
};

/* Makes every block whole again. */
void rift_rock_refill(RiftRock *rock);

/* Some of a rock's blocks, for many casts in one place. */
typedef struct RiftRockExcerpt
{
	RiftRock rock;
	RiftLiveBlock blocks[32];
} RiftRockExcerpt;

/* Rock that has every block within `reach`: the excerpt's, or all of it if they are too many. NULL if there is none. */
const RiftRock *rift_rock_near(const RiftRock *rock, RiftVec3 centre, double reach, RiftRockExcerpt *excerpt);

static inline bool rift_rock_is_solid(const RiftRock *rock, uint32_t cell)
{
	return rock->states[cell] == RIFT_ROCK_HIDDEN || rock->states[cell] == RIFT_ROCK_PRESENT;
}

#endif
