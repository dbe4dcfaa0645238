#include "runtime/world/world.h"

static const Point *own_point(const Kind *kind, RiftName name)
{
	for (size_t i = 0; i < kind->points.count; i++)
		if (kind->points.items[i].name == name)
			return &kind->points.items[i];
	return NULL;
}

static const Point *seat_of(const Thing *host, const Thing *part)
{
	for (size_t slot = 0; slot < host->kind->slots.count; slot++)
		if (same_item(host->slots[slot], part->id))
			return own_point(host->kind, host->kind->slots.items[slot].point);
	return NULL;
}

/* Carries a transform from a part's space into that of `top`, which it is attached below. */
static RiftMatrix carried_up(const RiftWorld *world, const Thing *part, const Thing *top, RiftMatrix transform)
{
	while (part != top)
	{
		const Thing *host = &world->play.things[part->host.index];
		const Point *seat = seat_of(host, part);
		if (seat)
			transform = rift_matrix_multiply(&seat->transform, &transform);
		part = host;
	}
	return transform;
}

static void store_matrix(float out[16], RiftMatrix matrix)
{
	const RiftVec3 columns[] = {matrix.x, matrix.y, matrix.z, matrix.origin};
	for (size_t i = 0; i < 4; i++)
	{
		rift_vec3_store(out + 4 * i, columns[i]);
		out[4 * i + 3] = i == 3 ? 1.0f : 0.0f;
	}
}

size_t rift_item_models(const RiftWorld *world, RiftItemId item, RiftItemModel *models, size_t capacity)
{
	Thing *top = thing_of(world, item);
	if (!top)
		return 0;
	Assembly assembly;
	rift_assembly_list(world, top, &assembly);
	size_t count = 0;
	for (size_t i = 0; i < assembly.count; i++)
	{
		const Thing *part = assembly.parts[i];
		if (!part->kind->model || count++ >= capacity)
			continue;
		models[count - 1] = (RiftItemModel){.item = part->id, .model = text_of(world, part->kind->model)};
		store_matrix(models[count - 1].transform, carried_up(world, part, top, RIFT_IDENTITY));
	}
	return count;
}

static bool find_point(const RiftWorld *world, Thing *top, RiftName name, const Thing *space, RiftMatrix *transform)
{
	Assembly assembly;
	rift_assembly_list(world, top, &assembly);
	for (size_t i = assembly.count; name && i-- > 0;)
	{
		const Point *point = own_point(assembly.parts[i]->kind, name);
		if (point)
		{
			*transform = carried_up(world, assembly.parts[i], space, point->transform);
			return true;
		}
	}
	return false;
}

bool rift_item_point(const RiftWorld *world, RiftItemId item, const char *point, float transform[16])
{
	Thing *top = thing_of(world, item);
	RiftMatrix found;
	if (!top || !point || !find_point(world, top, rift_names_find(&world->names, point), top, &found))
		return false;
	store_matrix(transform, found);
	return true;
}

RiftVec3 rift_point_position(const RiftWorld *world, Thing *thing, RiftName point)
{
	const Thing *user = user_of(world, thing);
	RiftMatrix found;
	if (!point || !find_point(world, thing, point, root_of(world, thing), &found))
		return user->position;
	RiftMatrix pose = facing(user->position, user->aim);
	return rift_matrix_point(&pose, found.origin);
}
