#include "runtime/world/sweep.h"

/* What rounding leaves of health after many small blows counts as none, and of a threshold as reached. */
#define CRUMB 1e-7

Attacker rift_attacker(const RiftWorld *world, Thing *thing)
{
	const Thing *user = user_of(world, thing);
	const double *stats = thing->stats;
	return (Attacker){thing->kind,
	                  thing->id,
	                  user->id,
	                  thing->damage_type,
	                  thing->blast_type,
	                  user->team,
	                  stats[STAT_BLAST_RADIUS],
	                  stats[STAT_BLAST_DAMAGE],
	                  stats[STAT_FRIEND_DISTANCE]};
}

void rift_health_set(RiftWorld *world, Thing *thing, double health, RiftItemId by)
{
	if (!thing || !thing->kind->has_health)
		return;
	bool was_destroyed = is_destroyed(thing);
	thing->health = health < CRUMB ? 0 : clamp(health, 0, thing->stats[STAT_MAX_HEALTH]);
	if (was_destroyed || !is_destroyed(thing))
		return;
	rift_emit(world, RIFT_EVENT_DESTROYED, thing, thing->kind->id)->other = by;
	notify(world, thing, RIFT_NOTICE_DESTROYED);
}

static void add_to_stagger(RiftWorld *world, Thing *target, double damage)
{
	double threshold = target->stats[STAT_STAGGER] - CRUMB;
	double before = target->hurt_at == world->play.now ? target->damage_in_tick : 0;
	target->hurt_at = world->play.now;
	target->damage_in_tick = before + damage;
	if (before >= threshold || target->damage_in_tick < threshold || is_destroyed(target))
		return;
	rift_emit(world, RIFT_EVENT_STAGGER, target, 0)->value = target->damage_in_tick;
	notify(world, target, RIFT_NOTICE_STAGGERED);
}

void rift_damage(RiftWorld *world, RiftItemId source, Thing *target, double damage, RiftName type, RiftVec3 position)
{
	damage = tame(damage);
	if (damage <= 0 || health_of(target) == 0)
		return;
	RiftEvent *event = rift_emit(world, RIFT_EVENT_DAMAGE, NULL, type);
	event->item = source;
	event->other = target->id;
	event->value = damage;
	event->position = to_xyz(position);
	target->damage_untold = tame(target->damage_untold + damage);
	notify(world, target, RIFT_NOTICE_DAMAGED);
	rift_health_set(world, target, health_of(target) - damage, source);
	add_to_stagger(world, target, damage);
}

static double blast_damage(const Attacker *attacker, double distance)
{
	const Kind *kind = attacker->kind;
	double damage = attacker->blast_damage, radius = attacker->blast_radius;
	for (size_t i = 0; i < kind->rings.count; i++)
	{
		const Ring *ring = &kind->rings.items[i];
		if (distance < ring->radius && ring->radius <= radius)
		{
			damage = ring->damage;
			radius = ring->radius;
		}
	}
	return kind->blast_fades ? damage * (1 - distance / attacker->blast_radius) : damage;
}

typedef struct Blast
{
	Search search;
	RiftWorld *world;
	const Attacker *attacker;
} Blast;

static void mark_blasted(const Blast *blast, Thing *target, double distance)
{
	target->blast_damage = blast_damage(blast->attacker, distance);
	blast->world->play.roles[target->id.index] = ROLE_BLASTED;
}

static void consider_target(Search *search, Thing *target)
{
	const Blast *blast = (Blast *)search;
	const Attacker *attacker = blast->attacker;
	double distance = rift_vec3_distance(search->centre, target->position);
	distance *= is_friend(attacker->team, target) ? attacker->friend_distance : 1;
	if (distance < attacker->blast_radius && !same_item(target->id, attacker->item) &&
	    rift_is_in_sight(blast->world, search->centre, attacker->item, target))
		mark_blasted(blast, target, distance);
}

void rift_explode(RiftWorld *world, const Attacker *attacker, RiftVec3 centre, RiftItemId carrier)
{
	RiftName type = attacker->blast_type;
	RiftEvent *event = rift_emit(world, RIFT_EVENT_EXPLOSION, NULL, type);
	event->item = attacker->item;
	event->value = attacker->blast_radius;
	event->position = to_xyz(centre);
	/* Who is in sight is settled first, so that a wall shelters from the blast that brings it down. */
	double reach = (attacker->blast_radius + CLEARANCE) / clamp(attacker->friend_distance, 1 / ENDLESS, 1);
	Blast blast = {{.centre = centre, .reach = reach, .visit = consider_target}, world, attacker};
	rift_crowd_search(world, &blast.search);
	Thing *bearer = thing_of(world, carrier);
	if (bearer && bearer->kind->has_health && user_of(world, bearer) == bearer && attacker->blast_radius > 0 &&
	    !same_item(carrier, attacker->item))
		mark_blasted(&blast, bearer, 0);
	Play *play = &world->play;
	for (size_t at = 0; (at = next_in_role(play, ROLE_BLASTED, at)) < play->thing_count; at++)
	{
		Thing *target = &play->things[at];
		play->roles[at] = ROLE_MORTAL;
		if (target->blast_damage > 0)
			rift_damage(world, attacker->item, target, target->blast_damage * rift_resistance(world, target, type),
			            type, target->position);
	}
}
