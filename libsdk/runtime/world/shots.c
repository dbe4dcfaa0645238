#include "runtime/world/sweep.h"

/* Evenly over the cone's cap. */
static RiftVec3 scatter(Thing *thing, RiftVec3 aim, double degrees)
{
	if (degrees == 0)
		return aim;
	double ahead = 1 - draw_fraction(&thing->random) * (1 - cosine(degrees));
	double around = 360 * draw_fraction(&thing->random), aside = sqrt(clamp(1 - ahead * ahead, 0, 1));
	RiftMatrix space = facing((RiftVec3){0}, aim);
	return rift_matrix_direction(&space, (RiftVec3){aside * cosine(around), aside * sine(around), ahead});
}

static void launch(RiftWorld *world, Thing *thing, const Thing *user, double power, double speed_factor)
{
	Play *play = &world->play;
	const double *stats = thing->stats;
	double spread = clamp(stats[STAT_SPREAD] * thing->spread_factor, 0, 180);
	double speed = clamp(stats[STAT_SPEED] * speed_factor, 0.01, 1e6);
	for (int i = 0; i < (int)stats[STAT_PELLETS] && play->projectile_count < world->def.max_projectiles; i++)
		play->projectiles[play->projectile_count++] = (Projectile){
		    .attacker = rift_attacker(world, thing),
		    .position = user->position,
		    .previous = user->position,
		    .velocity = rift_vec3_scale(scatter(thing, user->aim, spread), speed),
		    .damage = clamp(stats[STAT_DAMAGE] * power, 0, ENDLESS),
		    .range = stats[STAT_RANGE],
		    .gravity = stats[STAT_GRAVITY],
		};
}

void rift_fire(RiftWorld *world, Thing *thing, double power, double speed_factor)
{
	const double *stats = thing->stats;
	const Kind *kind = thing->kind;
	if (kind->has_magazine && ammo_of(thing) < stats[STAT_PER_SHOT])
		return;
	if (kind->has_magazine)
		thing->ammo = ammo_of(thing) - stats[STAT_PER_SHOT];
	Thing *user = user_of(world, thing);
	if (stats[STAT_HEAT] > 0)
		rift_heat_set(world, user, thing, rift_heat_level(world, user) + stats[STAT_HEAT]);
	rift_recoil_kick(world, user, stats[STAT_KICK]);
	rift_emit(world, RIFT_EVENT_FIRE, thing, thing->damage_type)->value =
	    kind->has_projectile ? stats[STAT_PELLETS] : 0;
	if (kind->has_projectile)
		launch(world, thing, user, power, speed_factor);
}

void rift_reload(Thing *thing, double rounds)
{
	if (!thing->kind->has_magazine)
		return;
	double room = thing->stats[STAT_MAGAZINE_SIZE] - ammo_of(thing);
	double loaded = clamp(clamp(rounds, 0, room), 0, thing->reserve);
	thing->ammo = ammo_of(thing) + loaded;
	if (thing->reserve < ENDLESS)
		thing->reserve -= loaded;
}

static bool has_passed(const Projectile *projectile, RiftItemId target)
{
	for (size_t i = 0; i < MAX_PASSED; i++)
		if (same_item(projectile->passed[i], target))
			return true;
	return false;
}

static void tell_of_hit(RiftWorld *world, RiftItemId item, const Touch *touch)
{
	Thing *source = thing_of(world, item);
	if (!source)
		return;
	source->other = touch->thing->id;
	source->touch = touch->position;
	source->has_touch = true;
	notify(world, source, RIFT_NOTICE_HIT);
}

/* Whether the projectile flies on. */
static bool hit_target(RiftWorld *world, Projectile *projectile, const Touch *touch)
{
	const Kind *kind = projectile->attacker.kind;
	double factor = rift_resistance(world, touch->thing, projectile->attacker.damage_type);
	double damage = projectile->damage * factor, health = health_of(touch->thing);
	bool flies_on = kind->distribution == DISTRIBUTION_PIERCE;
	if (kind->distribution == DISTRIBUTION_DISSIPATION && damage > health)
	{
		damage = health;
		projectile->damage -= health / factor;
		flies_on = true;
	}
	projectile->passed[projectile->passed_count++ % MAX_PASSED] = touch->thing->id;
	rift_damage(world, projectile->attacker.item, touch->thing, damage, projectile->attacker.damage_type,
	            touch->position);
	tell_of_hit(world, projectile->attacker.item, touch);
	return flies_on;
}

static bool meet(RiftWorld *world, Projectile *projectile, const Touch *touch)
{
	RiftItemId met = touch->thing ? touch->thing->id : NO_ITEM;
	if (touch->thing && touch->thing->kind->has_health)
	{
		if (has_passed(projectile, met) || hit_target(world, projectile, touch))
			return true;
	}
	else
	{
		RiftEvent *event = rift_emit(world, RIFT_EVENT_IMPACT, NULL, projectile->attacker.damage_type);
		event->item = projectile->attacker.item;
		event->other = met;
		event->position = to_xyz(touch->position);
		event->direction = to_xyz(touch->normal);
	}
	if (projectile->attacker.kind->projectiles_explode)
		rift_explode(world, &projectile->attacker, along(touch->position, touch->normal, CLEARANCE), met);
	return false;
}

static bool advance(RiftWorld *world, Projectile *projectile)
{
	RiftVec3 from = projectile->position, to = rift_fly(world, from, &projectile->velocity, projectile->gravity);
	double length = rift_vec3_distance(from, to);
	if (length > projectile->range)
		to = along(from, rift_vec3_sub(to, from), projectile->range / length);
	RiftContacts contacts;
	rift_sweep_start(&contacts, world, from, to, rift_vec3_distance(from, projectile->previous) > 0);
	for (Touch touch; rift_sweep_next(&contacts, projectile->attacker.user, &touch);)
		if (!meet(world, projectile, &touch))
			return false;
	projectile->previous = from;
	projectile->position = to;
	projectile->range -= length;
	return projectile->range > 0;
}

void rift_projectiles_advance(RiftWorld *world)
{
	Play *play = &world->play;
	size_t kept = 0;
	for (size_t i = 0; i < play->projectile_count; i++)
		if (advance(world, &play->projectiles[i]) && kept++ != i)
			play->projectiles[kept - 1] = play->projectiles[i];
	play->projectile_count = kept;
}

size_t rift_world_projectiles(const RiftWorld *world, RiftSweep *flights, size_t capacity)
{
	for (size_t i = 0; i < world->play.projectile_count && i < capacity; i++)
	{
		const Projectile *projectile = &world->play.projectiles[i];
		double length = rift_vec3_distance(projectile->position, projectile->previous);
		RiftVec3 way = length > 0 ? rift_vec3_sub(projectile->position, projectile->previous) : projectile->velocity;
		flights[i] = (RiftSweep){to_xyz(projectile->previous), to_xyz(rift_vec3_normalize(way)), length};
	}
	return world->play.projectile_count;
}
