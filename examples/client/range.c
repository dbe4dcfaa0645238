#include "range.h"

#include "support.h"

#include <stdio.h>
#include <string.h>

#define TARGET_DISTANCE 10.0
#define TARGET_SPACING 1.6
#define TICKS_DOWN 90
#define TICKS_MARKED 30

static bool is_same_item(RiftItemId a, RiftItemId b)
{
	return a.index == b.index && a.generation == b.generation;
}

static bool is_live(const Range *range, RiftItemId item)
{
	return rift_item_id(range->world, item) != NULL;
}

/* To a shot, a target or a creature is a sphere. */
static void sweep_body(const Range *range, RiftItemId body, double radius, const RiftSweep *sweep,
                       RiftContacts *contacts)
{
	Vec3 centre;
	if (!rift_item_pose(range->world, body, &centre, NULL))
		return;
	Vec3 to_centre = vec3_sub(centre, sweep->origin);
	double along = vec3_dot(to_centre, sweep->direction);
	double depth_squared = radius * radius - vec3_dot(to_centre, to_centre) + along * along;
	double distance = depth_squared < 0 ? -1 : along - sqrt(depth_squared);
	if (distance < 0 || distance > sweep->length)
		return;
	Vec3 normal = vec3_normalize(vec3_sub(vec3_step(sweep->origin, sweep->direction, distance), centre));
	rift_contacts_add(contacts, &(RiftContact){distance, normal, body});
}

/* How the runtime's world learns what lies in a projectile's way. */
static void sweep_range(void *context, const RiftSweep *sweep, RiftContacts *contacts)
{
	Range *range = context;
	if (sweep->length <= 0)
		return;
	LevelHit hit = level_cast(range->level, sweep->origin, sweep->direction, sweep->length);
	if (hit.exists)
		rift_contacts_add(contacts, &(RiftContact){hit.distance, hit.normal, {0, 0}});
	for (const Target *target = range->targets; target < range->targets + TARGET_COUNT; target++)
		sweep_body(range, target->body, TARGET_RADIUS, sweep, contacts);
	for (size_t i = 0; i < range->quest.creature_count; i++)
		sweep_body(range, range->quest.creatures[i], CREATURE_RADIUS, sweep, contacts);
}

bool range_open(Range *range, const RiftMods *mods, RiftError *error)
{
	RiftWorldDef def = {.seed = 7, .cast = sweep_range, .cast_context = range};
	*range = (Range){.world = rift_world_create(mods, &def, error)};
	if (!range->world)
		return false;
	range->quest.world = range->world;
	range->shooter = rift_body_spawn(range->world, &(RiftBodyDef){.health = 1e9, .kind = "player"});
	rift_item_set(range->world, range->shooter, "team", 1);
	range_take_next_weapon(range, mods);
	return true;
}

void range_close(Range *range)
{
	rift_world_destroy(range->world);
}

static void raise_target(Range *range, Target *target)
{
	rift_item_remove(range->world, target->body);
	target->body = rift_body_spawn(range->world, &(RiftBodyDef){.health = TARGET_HEALTH, .kind = "target"});
	rift_item_set(range->world, target->body, "team", 2);
	rift_item_place(range->world, target->body, target->centre, range->facing);
}

void range_set_targets(Range *range, const Player *player)
{
	Vec3 ahead = player_aim(&(Player){.yaw = player->yaw}), right = vec3_cross(ahead, UP);
	Vec3 middle = vec3_step(player_eye(player), ahead, TARGET_DISTANCE);
	range->facing = vec3_scale(ahead, -1);
	range->has_targets = true;
	for (int i = 0; i < TARGET_COUNT; i++)
	{
		range->targets[i].centre = vec3_step(middle, right, TARGET_SPACING * (i - (TARGET_COUNT - 1) / 2.0));
		raise_target(range, &range->targets[i]);
	}
}

void range_clear_targets(Range *range)
{
	range->has_targets = false;
	for (int i = 0; i < TARGET_COUNT; i++)
		rift_item_remove(range->world, range->targets[i].body);
}

bool range_take_weapon(Range *range, const char *id)
{
	RiftItemId weapon = rift_item_spawn(range->world, id);
	if (!rift_item_hold(range->world, weapon, range->shooter))
		return false;
	rift_item_remove(range->world, range->weapon);
	range->weapon = weapon;
	snprintf(range->weapon_id, sizeof range->weapon_id, "%s", rift_item_id(range->world, weapon));
	return true;
}

void range_take_next_weapon(Range *range, const RiftMods *mods)
{
	const char *next = NULL;
	bool follows_held = false;
	for (RiftData item = {0}; rift_definition_next(mods, &item, NULL);)
	{
		if (rift_data_type(rift_data_get(item, "Projectile")) != RIFT_DATA_BLOCK)
			continue;
		next = !next || follows_held ? rift_definition_id(item) : next;
		follows_held = strcmp(range->weapon_id, rift_definition_id(item)) == 0;
	}
	if (next)
		range_take_weapon(range, next);
}

static void add_mark(Range *range, Vec3 position, double size)
{
	range->marks[range->mark_count++ % MAX_MARKS] =
	    (Mark){position, size, rift_world_ticks(range->world) + TICKS_MARKED};
}

static void tell_hit(const Range *range, const Target *target, const RiftEvent *event)
{
	/* What explodes is gone by the time that its damage is told. */
	const char *source = rift_item_id(range->world, event->item);
	printf("%s dealt %g to target %d\n", source ? source : "a blast", event->value, (int)(target - range->targets));
}

static void take_event(Range *range, const RiftEvent *event)
{
	quest_take_event(&range->quest, event);
	if (event->kind == RIFT_EVENT_DAMAGE)
		range->last_damage = event->value;
	if (event->kind == RIFT_EVENT_IMPACT || event->kind == RIFT_EVENT_DAMAGE || event->kind == RIFT_EVENT_EXPLOSION)
		add_mark(range, event->position, event->kind == RIFT_EVENT_EXPLOSION ? 1 : 0.1);
	for (Target *target = range->targets; target < range->targets + TARGET_COUNT; target++)
	{
		if (event->kind == RIFT_EVENT_DAMAGE && is_same_item(event->other, target->body))
			tell_hit(range, target, event);
		if (event->kind == RIFT_EVENT_DESTROYED && is_same_item(event->item, target->body))
		{
			rift_item_remove(range->world, target->body);
			target->rises_at = rift_world_ticks(range->world) + TICKS_DOWN;
		}
	}
}

static void refill_hand(Range *range)
{
	if (!range->weapon_id[0] || range_value(range, range->weapon, "is_held", 0) != 0)
		return;
	RiftItemId *oldest = &range->thrown[range->thrown_count++ % MAX_THROWN];
	rift_item_remove(range->world, *oldest);
	*oldest = range->weapon;
	range->weapon = (RiftItemId){0};
	range_take_weapon(range, range->weapon_id);
}

void range_tick(Range *range, Level *level, const Player *player)
{
	range->level = level;
	refill_hand(range);
	rift_item_place(range->world, range->shooter, player_eye(player), player_aim(player));
	RiftEvent events[64];
	size_t count = rift_world_tick(range->world, events, COUNT(events));
	for (; count > 0; count = rift_world_events(range->world, events, COUNT(events)))
		for (size_t i = 0; i < count; i++)
			take_event(range, &events[i]);
	for (Target *target = range->targets; target < range->targets + TARGET_COUNT; target++)
		if (range->has_targets && !is_live(range, target->body) && rift_world_ticks(range->world) >= target->rises_at)
			raise_target(range, target);
}

double range_value(const Range *range, RiftItemId item, const char *name, double otherwise)
{
	double value;
	return rift_item_get(range->world, item, name, &value) ? value : otherwise;
}
