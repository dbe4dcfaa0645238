#include "runtime/world/world.h"

#define KEPT_BLOCK_SIZE 16384
/* Beyond one for each item, so that behaviours can send events within a tick, when the queue cannot grow. */
#define SPARE_INPUTS 1024

struct Kept
{
	Kept *earlier;
	size_t used, size;
	_Alignas(16) unsigned char bytes[];
};

bool rift_play_open(RiftWorld *world, const RiftMods *mods)
{
	world->play = (Play){.mods = mods, .random = world->def.seed};
	world->play.projectiles =
	    rift_take_raw(&world->def.allocator, world->def.max_projectiles, sizeof(Projectile), &world->error);
	return world->play.projectiles != NULL;
}

void *rift_play_keep(RiftWorld *world, size_t count, size_t size)
{
	size_t needed = (count * size + 15) & ~(size_t)15;
	Kept *block = world->play.kept;
	if (!block || block->size - block->used < needed)
	{
		size_t room = needed > KEPT_BLOCK_SIZE ? needed : KEPT_BLOCK_SIZE;
		block = rift_take(&world->def.allocator, 1, sizeof *block + room, &world->error);
		if (!block)
			return NULL;
		block->earlier = world->play.kept;
		block->size = room;
		world->play.kept = block;
	}
	block->used += needed;
	return block->bytes + block->used - needed;
}

bool rift_play_reserve_inputs(RiftWorld *world, size_t count)
{
	Play *play = &world->play;
	if (count + SPARE_INPUTS <= play->input_capacity)
		return true;
	Input *inputs = rift_take_more(&world->def.allocator, play->inputs, &play->input_capacity, count + SPARE_INPUTS,
	                               sizeof *inputs, &world->error);
	play->inputs = inputs ? inputs : play->inputs;
	return inputs != NULL;
}

static bool grow_places(RiftWorld *world, size_t capacity)
{
	Play *play = &world->play;
	size_t size = sizeof(Thing) + sizeof(Spot) + sizeof(Branch) + sizeof(Tick) + 1;
	Thing *things = rift_take_raw(&world->def.allocator, capacity, size, &world->error);
	if (!things)
		return false;
	play->spots = (Spot *)(things + capacity);
	play->branches = (Branch *)(play->spots + capacity);
	Tick *wakes = (Tick *)(play->branches + capacity);
	unsigned char *roles = (unsigned char *)(wakes + capacity);
	if (play->thing_count)
	{
		memcpy(things, play->things, play->thing_count * sizeof *things);
		memcpy(wakes, play->wakes, play->thing_count * sizeof *wakes);
		memcpy(roles, play->roles, play->thing_count);
	}
	rift_give_back(&world->def.allocator, play->things);
	play->things = things;
	play->wakes = wakes;
	play->roles = roles;
	play->thing_capacity = capacity;
	return true;
}

bool rift_play_make_places(RiftWorld *world, size_t count)
{
	Play *play = &world->play;
	if (count > INT32_MAX)
		return RIFT_FAIL(&world->error, RIFT_ERROR_OVER_LIMIT, "the world has too many items");
	if (!rift_play_reserve_inputs(world, count) ||
	    (count > play->thing_capacity && !grow_places(world, count + count / 2 + 16)))
		return false;
	for (size_t i = play->thing_count; i < count; i = ++play->thing_count)
	{
		play->things[i] = (Thing){.id = {(uint32_t)i, 1}};
		play->wakes[i] = NEVER;
		play->roles[i] = ROLE_FREE;
	}
	return true;
}

void rift_play_close(RiftWorld *world, Play *play)
{
	const RiftAllocator *allocator = &world->def.allocator;
	for (size_t i = 0; i < play->thing_count; i++)
		rift_give_back(allocator, play->things[i].deadlines);
	while (play->kept)
	{
		Kept *block = play->kept;
		play->kept = block->earlier;
		rift_give_back(allocator, block);
	}
	rift_give_back(allocator, play->things);
	rift_give_back(allocator, play->kinds);
	rift_give_back(allocator, play->inputs);
	rift_give_back(allocator, play->projectiles);
}
