/* What an item can see. */
#include "runtime/world/sweep.h"

/* Each enemy costs a cast, so without an end an army that is walled in would cast by the square of its size. */
#define MOST_ENEMIES_TRIED 256

bool rift_is_in_sight(const RiftWorld *world, RiftVec3 from, RiftItemId looker, const Thing *target)
{
	RiftContacts contacts;
	rift_sweep_start(&contacts, world, from, target->position, false);
	for (Touch touch; rift_sweep_next(&contacts, looker, &touch);)
	{
		const Thing *user = touch.thing ? user_of(world, touch.thing) : NULL;
		if (user == target)
			return true;
		/* What stands on the ground is seen although the line ends on it. */
		if (!user || user->team == 0)
			return rift_vec3_distance(touch.position, target->position) < CLEARANCE;
	}
	return true;
}

typedef struct Quarry
{
	double distance;
	Thing *thing;
} Quarry;

/* Gathers the `wanted` nearest enemies, in order. */
typedef struct Hunt
{
	Search search;
	size_t wanted, count;
	Quarry *nearest;
} Hunt;

static bool is_nearer(Quarry a, Quarry b)
{
	return a.distance < b.distance || (a.distance == b.distance && a.thing < b.thing);
}

/* What has been thrown is on a team so that it spares its friends, but is nobody's enemy. */
static void consider_enemy(Search *search, Thing *thing)
{
	Hunt *hunt = (Hunt *)search;
	if (!is_enemy(search->team, thing) || thing->thrower.generation)
		return;
	Quarry quarry = {rift_vec3_distance(search->centre, thing->position), thing};
	if (hunt->count == hunt->wanted && !is_nearer(quarry, hunt->nearest[hunt->count - 1]))
		return;
	size_t at = hunt->count < hunt->wanted ? hunt->count++ : hunt->count - 1;
	for (; at > 0 && is_nearer(quarry, hunt->nearest[at - 1]); at--)
		hunt->nearest[at] = hunt->nearest[at - 1];
	hunt->nearest[at] = quarry;
	if (hunt->count == hunt->wanted)
		search->reach = hunt->nearest[hunt->count - 1].distance;
}

/* The nearest is mostly in sight, so the search widens only when it must. */
Thing *rift_nearest_enemy(RiftWorld *world, const Thing *user)
{
	Quarry nearest[MOST_ENEMIES_TRIED];
	for (size_t wanted = 1, tried = 0; wanted <= MOST_ENEMIES_TRIED; wanted *= 16)
	{
		Hunt hunt = {{user->position, ENDLESS, true, user->team, consider_enemy}, wanted, 0, nearest};
		rift_crowd_search(world, &hunt.search);
		for (; tried < hunt.count; tried++)
			if (rift_is_in_sight(world, user->position, user->id, nearest[tried].thing))
				return nearest[tried].thing;
		if (hunt.count < wanted)
			break;
	}
	return NULL;
}
