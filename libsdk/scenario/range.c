#include "scenario/range.h"

static RiftVec3 vector_of(RiftXyz v)
{
	return (RiftVec3){v.x, v.y, v.z};
}

static void add_contact(RiftContacts *contacts, double distance, RiftVec3 normal, RiftItemId item)
{
	rift_contacts_add(contacts, &(RiftContact){distance, {normal.x, normal.y, normal.z}, item});
}

static void cast(void *context, const RiftSweep *sweep, RiftContacts *contacts)
{
	const RiftRange *range = context;
	RiftVec3 origin = vector_of(sweep->origin), direction = vector_of(sweep->direction);
	for (size_t i = 0; i < range->balls.count; i++)
	{
		const RiftBall *ball = &range->balls.items[i];
		RiftXyz centre;
		if (!rift_item_pose(range->world, ball->item, &centre, NULL))
			continue;
		RiftVec3 to_centre = rift_vec3_sub(vector_of(centre), origin);
		double ahead = rift_vec3_dot(to_centre, direction);
		RiftVec3 aside = rift_vec3_sub(rift_vec3_scale(direction, ahead), to_centre);
		double inside = ball->radius * ball->radius - rift_vec3_dot(aside, aside);
		if (inside >= 0)
			add_contact(contacts, ahead - sqrt(inside), rift_vec3_sub(aside, rift_vec3_scale(direction, sqrt(inside))),
			            ball->item);
	}
	for (size_t i = 0; i < range->planes.count; i++)
	{
		RiftVec3 point = vector_of(range->planes.items[i].point), normal = vector_of(range->planes.items[i].normal);
		double approach = rift_vec3_dot(direction, normal);
		if (approach != 0)
			add_contact(contacts, rift_vec3_dot(rift_vec3_sub(point, origin), normal) / approach, normal,
			            (RiftItemId){0});
	}
}

bool rift_range_open(RiftRange *range, const RiftMods *mods, RiftWorldDef def, RiftError *error)
{
	def.cast = cast;
	def.cast_context = range;
	*range = (RiftRange){.world = rift_world_create(mods, &def, error)};
	return range->world != NULL;
}
