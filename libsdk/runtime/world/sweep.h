/* Asking the game what lies along a line. */
#ifndef RIFT_RUNTIME_WORLD_SWEEP_H
#define RIFT_RUNTIME_WORLD_SWEEP_H

#include "runtime/world/world.h"

#define CONTACTS_AT_ONCE 16
/* How far from a surface something comes to rest, so that its next sweep does not begin inside. */
#define CLEARANCE 0.01

/* Holds the nearest contacts past the last one given out. When there were more, the game is asked again. */
struct RiftContacts
{
	const RiftWorld *world;
	RiftSweep sweep;
	RiftContact nearest[CONTACTS_AT_ONCE], last;
	size_t count, next;
	bool has_more;
};

typedef struct Touch
{
	/* NULL for scenery. */
	Thing *thing;
	RiftVec3 position, normal;
} Touch;

/* With `goes_on` it starts a little early, so that rounding loses nothing between one tick's sweep and the next. */
void rift_sweep_start(RiftContacts *contacts, const RiftWorld *world, RiftVec3 from, RiftVec3 to, bool goes_on);
/* Nearest first, and ties by id. What is gone or destroyed is passed over, as is `user` and all that it bears. */
bool rift_sweep_next(RiftContacts *contacts, RiftItemId user, Touch *touch);
/* Where a tick's flight ends, on the exact parabola. */
RiftVec3 rift_fly(const RiftWorld *world, RiftVec3 position, RiftVec3 *velocity, double gravity);

/* sight.c. Scenery blocks sight, and so does whatever has no team. */
bool rift_is_in_sight(const RiftWorld *world, RiftVec3 from, RiftItemId looker, const Thing *target);
/* Of those in sight, and ties by id. NULL if there is none. */
Thing *rift_nearest_enemy(RiftWorld *world, const Thing *user);

#endif
