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
	/* What counts as being at the centre. */
	const Thing *bearer;
	Thing *blasted;
	size_t blasted_count;
} Blast;

static void add_blasted(Blast *blast, Thing *target, double distance)
{
	target->blast_damage = blast_damage(blast->attacker, distance);
	target->next_blasted = blast->blasted;
	blast->blasted = target;
	blast->blasted_count++;
}

static void consider_target(Search *search, Thing *target)
{
	Blast *blast = (Blast *)search;
	const Attacker *attacker = blast->attacker;
	double distance = rift_vec3_distance(search->centre, target->position);
	distance *= is_friend(attacker->team, target) ? attacker->friend_distance : 1;
	if (distance < attacker->blast_radius && target != blast->bearer && !same_item(target->id, attacker->item) &&
	    rift_is_in_sight(blast->world, search->centre, attacker->item, target))
		add_blasted(blast, target, distance);
}

/* Takes `count` things off a list and gives them in the order of their places. qsort may allocate, and a tick may not.
 */
static Thing *take_in_order(Thing **list, size_t count)
{
	Thing *first = count ? *list : NULL;
	if (count == 1)
	{
		*list = first->next_blasted;
		first->next_blasted = NULL;
	}
	if (count <= 1)
		return first;
	Thing *a = take_in_order(list, count / 2), *b = take_in_order(list, count - count / 2), **end = &first;
	for (; a && b; end = &(*end)->next_blasted)
	{
		Thing **lower = a < b ? &a : &b;
		*end = *lower;
		*lower = (*lower)->next_blasted;
	}
	*end = a ? a : b;
	return first;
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
	Thing *bearer = thing_of(world, carrier);
	Blast blast = {{.centre = centre, .reach = reach, .visit = consider_target}, world, attacker, .bearer = bearer};
	rift_crowd_search(world, &blast.search);
	if (bearer && bearer->kind->has_health && user_of(world, bearer) == bearer && attacker->blast_radius > 0 &&
	    !same_item(carrier, attacker->item))
		add_blasted(&blast, bearer, 0);
	for (Thing *target = take_in_order(&blast.blasted, blast.blasted_count); target; target = target->next_blasted)
		rift_damage(world, attacker->item, target, target->blast_damage * rift_resistance(world, target, type), type,
		            target->position);
}
