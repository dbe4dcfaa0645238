#include "runtime/world/world.h"

static void list_from(const RiftWorld *world, Thing *thing, Assembly *assembly)
{
	assembly->parts[assembly->count++] = thing;
	for (size_t slot = 0; slot < thing->kind->slots.count; slot++)
		if (thing->slots[slot].generation)
			list_from(world, &world->play.things[thing->slots[slot].index], assembly);
}

void rift_assembly_list(const RiftWorld *world, Thing *thing, Assembly *assembly)
{
	assembly->count = 0;
	list_from(world, thing, assembly);
}

static size_t part_count(const RiftWorld *world, Thing *thing)
{
	Assembly assembly;
	rift_assembly_list(world, thing, &assembly);
	return assembly.count;
}

RiftItemId *rift_slot_find(const Thing *host, RiftName name)
{
	for (size_t slot = 0; slot < host->kind->slots.count; slot++)
		if (host->kind->slots.items[slot].name == name)
			return &host->slots[slot];
	return NULL;
}

static bool accepts(const Slot *slot, const Kind *part)
{
	for (size_t i = 0; i < slot->accepts.count; i++)
		for (size_t k = 0; k < part->tags.count; k++)
			if (slot->accepts.items[i] == part->tags.items[k])
				return true;
	return false;
}

static const char *hindrance(const RiftWorld *world, Thing *host, size_t slot, Thing *part)
{
	Thing *root = root_of(world, host);
	if (!accepts(&host->kind->slots.items[slot], part->kind))
		return "it has no tag that the slot accepts";
	if (host->slots[slot].generation)
		return "the slot is taken";
	if (part->host.generation)
		return "it is attached elsewhere";
	if (root == part)
		return "it would be attached to itself";
	return part_count(world, root) + part_count(world, part) > RIFT_MAX_PARTS ? "there would be too many parts" : NULL;
}

bool rift_assembly_join(RiftWorld *world, Thing *host, size_t slot, Thing *part)
{
	const char *reason = hindrance(world, host, slot, part);
	if (reason)
		return RIFT_FAIL(&world->error, RIFT_ERROR_BAD_ARGUMENT, "%s does not go in the slot `%s` of %s: %s",
		                 text_of(world, part->kind->id), text_of(world, host->kind->slots.items[slot].name),
		                 text_of(world, host->kind->id), reason);
	rift_thing_let_go(world, part);
	host->slots[slot] = part->id;
	part->host = host->id;
	return true;
}

static void refresh_upwards(RiftWorld *world, Thing *host)
{
	for (; host; host = thing_of(world, host->host))
		rift_stats_refresh(world, host);
}

void rift_assembly_leave(RiftWorld *world, Thing *part)
{
	Thing *host = thing_of(world, part->host);
	for (size_t slot = 0; host && slot < host->kind->slots.count; slot++)
		if (same_item(host->slots[slot], part->id))
			host->slots[slot] = NO_ITEM;
	part->host = NO_ITEM;
	refresh_upwards(world, host);
}

static bool attach(RiftWorld *world, Thing *host, size_t slot, Thing *part)
{
	if (!rift_assembly_join(world, host, slot, part))
		return false;
	refresh_upwards(world, host);
	return true;
}

static bool attach_anywhere(RiftWorld *world, Thing *top, Thing *part)
{
	Assembly assembly;
	rift_assembly_list(world, top, &assembly);
	for (size_t i = 0; i < assembly.count; i++)
	{
		Thing *host = assembly.parts[i];
		for (size_t slot = 0; slot < host->kind->slots.count; slot++)
			if (!host->slots[slot].generation && accepts(&host->kind->slots.items[slot], part->kind))
				return attach(world, host, slot, part);
	}
	return RIFT_FAIL(&world->error, RIFT_ERROR_BAD_ARGUMENT, "%s has no free slot that accepts %s",
	                 text_of(world, top->kind->id), text_of(world, part->kind->id));
}

bool rift_item_attach(RiftWorld *world, RiftItemId host, const char *slot, RiftItemId part)
{
	Thing *top = rift_thing_require(world, host), *thing = rift_thing_require(world, part);
	if (!top || !thing)
		return false;
	if (!slot)
		return attach_anywhere(world, top, thing);
	const RiftItemId *place = rift_slot_find(top, rift_names_find(&world->names, slot));
	if (!place)
		return RIFT_FAIL(&world->error, RIFT_ERROR_NOT_FOUND, "%s has no slot `%s`", text_of(world, top->kind->id),
		                 slot);
	return attach(world, top, (size_t)(place - top->slots), thing);
}

bool rift_item_detach(RiftWorld *world, RiftItemId part)
{
	Thing *thing = rift_thing_require(world, part);
	if (!thing)
		return false;
	if (!thing->host.generation)
		return RIFT_FAIL(&world->error, RIFT_ERROR_BAD_ARGUMENT, "%s is not attached", text_of(world, thing->kind->id));
	rift_thing_let_go(world, thing);
	return true;
}

RiftItemId rift_item_in_slot(const RiftWorld *world, RiftItemId host, const char *slot)
{
	const Thing *thing = thing_of(world, host);
	const RiftItemId *place = thing && slot ? rift_slot_find(thing, rift_names_find(&world->names, slot)) : NULL;
	return place ? *place : NO_ITEM;
}
