/* The firing range: the runtime's world, with the player's weapon, a row of targets and the mission in it. */
#ifndef CLIENT_RANGE_H
#define CLIENT_RANGE_H

#include "player.h"
#include "quest.h"

#define TARGET_COUNT 5
#define TARGET_RADIUS 0.5
#define TARGET_HEALTH 100.0
#define MAX_MARKS 64
#define MAX_THROWN 16

typedef struct Target
{
	Vec3 centre;
	/* None while it is down. */
	RiftItemId body;
	uint64_t rises_at;
} Target;

/* Where something struck or exploded. */
typedef struct Mark
{
	Vec3 position;
	double size;
	uint64_t fades_at;
} Mark;

typedef struct Range
{
	RiftWorld *world;
	/* The scenery that shots meet during a tick. */
	Level *level;
	RiftItemId shooter, weapon;
	/* A weapon that is used up or thrown, as a grenade is, makes way for another like it. */
	char weapon_id[256];
	/* The latest to have left the player's hand. */
	RiftItemId thrown[MAX_THROWN];
	size_t thrown_count;
	Quest quest;
	bool has_targets;
	Target targets[TARGET_COUNT];
	/* The way that the targets face. */
	Vec3 facing;
	Mark marks[MAX_MARKS];
	size_t mark_count;
	double last_damage;
} Range;

/* The range must then stay where it is. */
bool range_open(Range *range, const RiftMods *mods, RiftError *error);
void range_close(Range *range);

/* In a row ahead of the player. */
void range_set_targets(Range *range, const Player *player);
void range_clear_targets(Range *range);
bool range_take_weapon(Range *range, const char *id);
/* A weapon is any item with a Projectile. */
void range_take_next_weapon(Range *range, const RiftMods *mods);

/* One tick of the world. It prints each hit on a target. */
void range_tick(Range *range, Level *level, const Player *player);
/* A value of a live item, or `otherwise`. */
double range_value(const Range *range, RiftItemId item, const char *name, double otherwise);

#endif
