#include "runtime/world/sweep.h"

typedef struct SenseRule
{
	const char *name;
	bool can_be_set;
} SenseRule;

#define AS_RULE(name, text, is_truth, can_be_set) {text, can_be_set},
static const SenseRule sense_rules[] = {RIFT_SENSES(AS_RULE)};

/* What holds or wears it. */
static Thing *holder_of(const RiftWorld *world, Thing *thing)
{
	Thing *user = user_of(world, thing);
	return user == thing ? NULL : user;
}

static double enemy_distance(RiftWorld *world, const Thing *user)
{
	const Thing *enemy = rift_nearest_enemy(world, user);
	return enemy ? rift_vec3_distance(user->position, enemy->position) : ENDLESS;
}

static double sense_other(const RiftWorld *world, Thing *thing, RiftSense sense)
{
	const Thing *user = user_of(world, thing);
	Thing *other = thing_of(world, thing->other);
	if (sense == RIFT_SENSE_OTHER_DISTANCE)
		return thing->has_touch ? rift_vec3_distance(user->position, thing->touch) : ENDLESS;
	if (!other)
		return 0;
	switch (sense)
	{
	case RIFT_SENSE_OTHER_HEALTH:
		return health_of(other);
	case RIFT_SENSE_OTHER_IS_ENEMY:
		return is_enemy(user->team, user_of(world, other));
	case RIFT_SENSE_OTHER_IS_FRIEND:
		return is_friend(user->team, user_of(world, other));
	case RIFT_SENSE_OTHER_CARRIES:
		return other->carried_count;
	default:
		return 1;
	}
}

double rift_sense(const Turn *turn, RiftSense sense)
{
	RiftWorld *world = turn->world;
	Thing *thing = turn->thing, *user = user_of(world, thing);
	switch (sense)
	{
	case RIFT_SENSE_AMMO:
		return ammo_of(thing);
	case RIFT_SENSE_RESERVE:
		return thing->reserve;
	case RIFT_SENSE_HEAT:
		return rift_heat_level(world, user);
	case RIFT_SENSE_RECOIL:
		return rift_recoil_offset(world, user);
	case RIFT_SENSE_SPREAD_FACTOR:
		return thing->spread_factor;
	case RIFT_SENSE_HEALTH:
		return health_of(thing);
	case RIFT_SENSE_TEAM:
		return user->team;
	case RIFT_SENSE_TIME:
		return (double)(world->play.now - thing->entered) * world->def.tick_ms / 1000;
	case RIFT_SENSE_DT:
		return world->dt;
	case RIFT_SENSE_VALUE:
		return turn->value;
	case RIFT_SENSE_ENEMY_DISTANCE:
		return enemy_distance(world, user);
	case RIFT_SENSE_SPEED:
		return thing->is_stuck ? 0 : rift_vec3_length(thing->velocity);
	case RIFT_SENSE_IS_HELD:
		return user != thing;
	case RIFT_SENSE_IS_FLYING:
		return thing->is_flying;
	case RIFT_SENSE_IS_STUCK:
		return thing->is_stuck;
	case RIFT_SENSE_HOLDER_HEALTH:
		return user != thing ? health_of(user) : 0;
	case RIFT_SENSE_HOLDER_MAX_HEALTH:
		return user != thing ? user->stats[STAT_MAX_HEALTH] : 0;
	default:
		return sense_other(world, thing, sense);
	}
}

static void set_team(RiftWorld *world, Thing *user, double team)
{
	if (user->team != team && user->kind->has_health)
		world->crowd = (Crowd){.is_in_tick = world->crowd.is_in_tick};
	user->team = team;
}

void rift_sense_set(const Turn *turn, RiftSense sense, double number)
{
	RiftWorld *world = turn->world;
	Thing *thing = turn->thing;
	double amount = clamp(number, 0, ENDLESS);
	if (sense == RIFT_SENSE_AMMO && thing->kind->has_magazine)
		thing->ammo = clamp(amount, 0, thing->stats[STAT_MAGAZINE_SIZE]);
	else if (sense == RIFT_SENSE_RESERVE)
		thing->reserve = amount;
	else if (sense == RIFT_SENSE_HEAT)
		rift_heat_set(world, user_of(world, thing), thing, amount);
	else if (sense == RIFT_SENSE_SPREAD_FACTOR)
		thing->spread_factor = amount;
	else if (sense == RIFT_SENSE_TEAM)
		set_team(world, user_of(world, thing), amount);
	else if (sense == RIFT_SENSE_HEALTH)
		rift_health_set(world, thing, amount, thing->id);
	else if (sense == RIFT_SENSE_HOLDER_HEALTH)
		rift_health_set(world, holder_of(world, thing), amount, thing->id);
	else if (sense == RIFT_SENSE_OTHER_HEALTH)
		rift_health_set(world, thing_of(world, thing->other), amount, thing->id);
}

static RiftSense find_sense(const char *name)
{
	size_t sense = 0;
	while (sense < RIFT_SENSE_COUNT && strcmp(sense_rules[sense].name, name) != 0)
		sense++;
	return (RiftSense)sense;
}

bool rift_item_get(RiftWorld *world, RiftItemId item, const char *name, double *value)
{
	Thing *thing = rift_thing_require(world, item);
	if (!thing)
		return false;
	Turn turn = begin_turn(world, thing);
	const double *variable = variable_of(thing, rift_names_find(&world->names, name));
	RiftSense sense = find_sense(name);
	if (variable || sense != RIFT_SENSE_COUNT)
		*value = variable ? *variable : rift_sense(&turn, sense);
	else if (!rift_stat_read(world, thing, name, value))
		return RIFT_FAIL(&world->error, RIFT_ERROR_NOT_FOUND, "the item has no value `%s`", name);
	return true;
}

bool rift_item_set(RiftWorld *world, RiftItemId item, const char *name, double value)
{
	Thing *thing = rift_thing_require(world, item);
	if (!thing)
		return false;
	Turn turn = begin_turn(world, thing);
	double *variable = variable_of(thing, rift_names_find(&world->names, name));
	RiftSense sense = find_sense(name);
	if (variable)
		rift_variable_set(&turn, (size_t)(variable - thing->variables), tame(value));
	else if (sense != RIFT_SENSE_COUNT && sense_rules[sense].can_be_set)
		rift_sense_set(&turn, sense, value);
	else
		return RIFT_FAIL(&world->error, RIFT_ERROR_NOT_FOUND, "the item has no value `%s` that can be set", name);
	wake(world, thing);
	return true;
}
