#include "runtime/world/sweep.h"

#define OVERLAP 0.001

static uint64_t rank_of(const RiftContact *contact)
{
	return contact->item.generation ? contact->item.index : UINT64_MAX;
}

static bool comes_before(const RiftContact *a, const RiftContact *b)
{
	return a->distance < b->distance || (a->distance == b->distance && rank_of(a) < rank_of(b));
}

void rift_contacts_add(RiftContacts *contacts, const RiftContact *contact)
{
	bool is_on_line = contact->distance >= 0 && contact->distance <= contacts->sweep.length;
	if (!is_on_line || !comes_before(&contacts->last, contact))
		return;
	if (contacts->count == CONTACTS_AT_ONCE)
	{
		contacts->has_more = true;
		if (!comes_before(contact, &contacts->nearest[CONTACTS_AT_ONCE - 1]))
			return;
		contacts->count--;
	}
	size_t at = contacts->count++;
	for (; at > 0 && comes_before(contact, &contacts->nearest[at - 1]); at--)
		contacts->nearest[at] = contacts->nearest[at - 1];
	contacts->nearest[at] = *contact;
}

void rift_sweep_start(RiftContacts *contacts, const RiftWorld *world, RiftVec3 from, RiftVec3 to, bool goes_on)
{
	RiftVec3 direction = rift_vec3_normalize(rift_vec3_sub(to, from));
	double length = rift_vec3_distance(from, to), overlap = goes_on ? OVERLAP : 0;
	contacts->world = world;
	contacts->sweep = (RiftSweep){to_xyz(along(from, direction, -overlap)), to_xyz(direction), length + overlap};
	contacts->last = (RiftContact){.distance = -1};
	contacts->count = contacts->next = 0;
	contacts->has_more = world->def.cast && length > 0;
}

static bool next_contact(RiftContacts *contacts)
{
	if (contacts->next == contacts->count && contacts->has_more)
	{
		contacts->count = contacts->next = 0;
		contacts->has_more = false;
		contacts->world->def.cast(contacts->world->def.cast_context, &contacts->sweep, contacts);
	}
	if (contacts->next == contacts->count)
		return false;
	contacts->last = contacts->nearest[contacts->next++];
	return true;
}

bool rift_sweep_next(RiftContacts *contacts, RiftItemId user, Touch *touch)
{
	const RiftContact *contact = &contacts->last;
	while (next_contact(contacts))
	{
		Thing *thing = thing_of(contacts->world, contact->item);
		if (contact->item.generation &&
		    (!thing || is_destroyed(thing) || same_item(user_of(contacts->world, thing)->id, user)))
			continue;
		RiftVec3 direction = from_xyz(contacts->sweep.direction), normal = from_xyz(contact->normal);
		*touch = (Touch){thing, along(from_xyz(contacts->sweep.origin), direction, contact->distance),
		                 rift_vec3_length(normal) > 0 ? rift_vec3_normalize(normal) : rift_vec3_scale(direction, -1)};
		if (rift_vec3_dot(touch->normal, direction) > 0)
			touch->normal = rift_vec3_scale(touch->normal, -1);
		return true;
	}
	return false;
}

RiftVec3 rift_fly(const RiftWorld *world, RiftVec3 position, RiftVec3 *velocity, double gravity)
{
	RiftVec3 end = along(position, *velocity, world->dt);
	end.y -= gravity * world->dt * world->dt / 2;
	velocity->y -= gravity * world->dt;
	return end;
}
