#include "bake/low/shape.h"

/* Both parts list every face, so that a hit's triangle is its face. The caster leaves out those with no vertices. */
const RiftRayMesh *rift_shape_rays(const RiftShape *shape, const RiftSurface *surface, RiftArena *arena)
{
	size_t count = 3 * shape->face_count;
	float *points = RIFT_NEW_RAW(arena, float, 3 * count);
	uint32_t *indices = RIFT_NEW_RAW(arena, uint32_t, 2 * count);
	for (uint32_t corner = 0; corner < count; corner++)
	{
		bool is_two_sided = surface->faces[shape->origins[corner / 3]].is_two_sided;
		rift_vec3_store(points + 3 * (size_t)corner, shape->positions[shape->corners[corner]]);
		indices[corner] = is_two_sided ? RIFT_NO_INDEX : corner;
		indices[count + corner] = is_two_sided ? corner : RIFT_NO_INDEX;
	}
	RiftRayPart parts[2];
	for (size_t i = 0; i < 2; i++)
		parts[i] = (RiftRayPart){points, 0, count, indices + i * count, sizeof *indices, shape->face_count, i == 1};
	return rift_rays_of_parts(parts, 2, arena, arena);
}
