/* A level's soft rock, and the boulders that are there to be drawn. */
#ifndef CLIENT_QUARRY_H
#define CLIENT_QUARRY_H

#include "linear.h"

#include <riftmod/rock.h>

typedef struct Boulder
{
	uint32_t cell;
	RiftRockPiece piece;
} Boulder;

typedef struct Quarry
{
	RiftRock *rock;
	Boulder *boulders;
	size_t count, capacity;
} Quarry;

/* Close it whatever the result. */
bool quarry_open(Quarry *quarry, const RiftMap *map, RiftError *error);
void quarry_close(Quarry *quarry);
/* Digs out what was dug in the same map before it was edited. */
void quarry_take_over(Quarry *quarry, const Quarry *old);
/* Gives how many boulders appear behind it. */
uint32_t quarry_dig(Quarry *quarry, uint32_t cell);

#endif
