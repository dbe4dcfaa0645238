#include "runtime/world/sweep.h"

static void leave_hand(RiftWorld *world, Thing *thing)
{
	const Thing *user = user_of(world, thing);
	if (user != thing || !thing->thrower.generation)
		thing->thrower = user->id;
	rift_thing_let_go(world, thing);
}

static void remember_touch(Thing *thing, const Touch *touch)
{
	thing->has_touch = touch != NULL;
	thing->other = touch && touch->thing ? touch->thing->id : NO_ITEM;
	if (!touch)
		return;
	thing->touch = touch->position;
	thing->normal = touch->normal;
}

void rift_throw(RiftWorld *world, Thing *thing, double power)
{
	leave_hand(world, thing);
	remember_touch(thing, NULL);
	thing->velocity = rift_vec3_scale(thing->aim, clamp(thing->stats[STAT_SPEED] * power, 0, 1e6));
	thing->is_flying = true;
}

void rift_drop(RiftWorld *world, Thing *thing)
{
	rift_throw(world, thing, 0);
}

void rift_bounce(Thing *thing, double factor)
{
	if (!thing->has_touch || thing->is_stuck || thing->host.generation || thing->holder.generation)
		return;
	double inward = clamp(rift_vec3_dot(thing->velocity, thing->normal), -ENDLESS, 0);
	thing->velocity = rift_vec3_scale(along(thing->velocity, thing->normal, -2 * inward), clamp(factor, 0, 1));
	thing->is_flying = true;
}

void rift_return(RiftWorld *world, Thing *thing, double power)
{
	if (user_of(world, thing) != thing || !thing->thrower.generation)
		return;
	rift_throw(world, thing, power);
	thing->is_returning = true;
}

void rift_stick(RiftWorld *world, Thing *thing)
{
	leave_hand(world, thing);
	thing->is_stuck = true;
	if (thing->has_touch)
		thing->position = along(thing->touch, thing->normal, CLEARANCE);
	Thing *carrier = thing_of(world, thing->other);
	if (!carrier || carrier == thing)
		return;
	carrier->carried_count++;
	thing->carrier = carrier->id;
	thing->offset_on_carrier = rift_vec3_sub(thing->position, user_of(world, carrier)->position);
}

void rift_reach(RiftWorld *world, Thing *thing, double length)
{
	const Thing *user = user_of(world, thing);
	RiftContacts contacts;
	rift_sweep_start(&contacts, world, user->position, along(user->position, user->aim, clamp(length, 0, 1e5)), false);
	Touch touch;
	remember_touch(thing, rift_sweep_next(&contacts, user->id, &touch) ? &touch : NULL);
}

void rift_aim(RiftWorld *world, Thing *thing)
{
	Thing *user = user_of(world, thing), *enemy = rift_nearest_enemy(world, user);
	if (enemy && rift_vec3_distance(enemy->position, user->position) > 0)
		user->aim = rift_vec3_normalize(rift_vec3_sub(enemy->position, user->position));
	remember_touch(thing, enemy ? &(Touch){enemy, enemy->position, rift_vec3_scale(user->aim, -1)} : NULL);
}

static void follow_carrier(RiftWorld *world, Thing *thing)
{
	Thing *carrier = thing_of(world, thing->carrier);
	if (carrier && !is_destroyed(carrier))
	{
		thing->position = from_xyz(to_xyz(rift_vec3_add(user_of(world, carrier)->position, thing->offset_on_carrier)));
		return;
	}
	rift_drop(world, thing);
	notify(world, thing, RIFT_NOTICE_DROPPED);
}

static void fly(RiftWorld *world, Thing *thing)
{
	RiftVec3 to = rift_fly(world, thing->position, &thing->velocity, thing->stats[STAT_GRAVITY]);
	RiftContacts contacts;
	rift_sweep_start(&contacts, world, thing->position, to, true);
	for (Touch touch; rift_sweep_next(&contacts, thing->thrower, &touch);)
		if (!touch.thing || root_of(world, touch.thing) != thing)
		{
			remember_touch(thing, &touch);
			thing->position = along(touch.position, touch.normal, CLEARANCE);
			thing->is_flying = false;
			notify(world, thing, RIFT_NOTICE_CONTACT);
			return;
		}
	thing->position = to;
}

static void fly_home(RiftWorld *world, Thing *thing)
{
	Thing *thrower = thing_of(world, thing->thrower);
	if (!thrower || is_destroyed(thrower) || user_of(world, thrower) == thing)
	{
		rift_drop(world, thing);
		notify(world, thing, RIFT_NOTICE_DROPPED);
		return;
	}
	RiftVec3 way = rift_vec3_sub(user_of(world, thrower)->position, thing->position);
	double speed = rift_vec3_length(thing->velocity);
	if (rift_vec3_length(way) > speed * world->dt)
	{
		thing->velocity = rift_vec3_scale(rift_vec3_normalize(way), speed);
		thing->position = along(thing->position, thing->velocity, world->dt);
		return;
	}
	thing->velocity = (RiftVec3){0};
	rift_item_hold(world, thing->id, thrower->id);
	notify(world, thing, RIFT_NOTICE_CAUGHT);
}

void rift_flight_advance(RiftWorld *world, Thing *thing)
{
	if (thing->is_returning)
		fly_home(world, thing);
	else if (thing->is_flying)
		fly(world, thing);
	else if (thing->carrier.generation)
		follow_carrier(world, thing);
}
