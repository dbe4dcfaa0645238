#include "bake/low/look.h"

/* A seam in a texture that was not decoded may be any change of colour, and must not smear the texture either. */
#define UNKNOWN_CONTRAST 0.5
#define SEAM_CONTRAST 0.02

static bool values_match(const RiftSurface *surface, const float *values, size_t width, size_t edge, size_t twin)
{
	size_t ends[2][2] = {{edge, rift_next_corner(twin)}, {rift_next_corner(edge), twin}};
	for (size_t i = 0; values && i < 2; i++)
	{
		const float *a = values + width * rift_corner_source(surface, ends[i][0]);
		const float *b = values + width * rift_corner_source(surface, ends[i][1]);
		for (size_t k = 0; k < width; k++)
			if (fabsf(a[k] - b[k]) > 1e-4f)
				return false;
	}
	return true;
}

static bool is_unbroken(const RiftSurface *surface, const RiftColours *colours, size_t edge, size_t twin)
{
	const RiftPart *part = rift_face_part(surface, edge / 3);
	return part == rift_face_part(surface, twin / 3) &&
	       values_match(surface, rift_colours_uvs(colours, part), 2, edge, twin) &&
	       values_match(surface, part->attributes[RIFT_COLOUR], 4, edge, twin);
}

/* From 0, for an edge that does not show, to 1. Joins the charts on its two sides where they are one. */
static double contrast_across(const RiftSurface *surface, const RiftColours *colours, RiftLook *look, size_t edge)
{
	size_t twin = surface->twins[edge];
	if (twin == RIFT_NO_INDEX)
		return UNKNOWN_CONTRAST;
	const RiftPart *part = rift_face_part(surface, edge / 3), *other = rift_face_part(surface, twin / 3);
	double difference = rift_look_contrast(look, edge / 3, twin / 3);
	if (is_unbroken(surface, colours, edge, twin))
	{
		rift_set_join(look->charts, edge / 3, twin / 3);
		return part->attributes[RIFT_COLOUR] ? difference : 0;
	}
	if (part->material != other->material)
		return 1;
	return rift_colours_are_known(colours, part) ? RIFT_MIN(SEAM_CONTRAST + difference, 1) : UNKNOWN_CONTRAST;
}

/* In a texture that was not decoded, charts are taken to differ in colour by how far apart they lie. */
static RiftVec3 guess_tint(const RiftSurface *surface, const RiftColours *colours, size_t chart)
{
	const RiftPart *part = rift_face_part(surface, chart);
	if (rift_colours_are_known(colours, part))
		return (RiftVec3){0};
	RiftVec3 sum = {0, 0, 0};
	for (size_t corner = 3 * chart; corner < 3 * chart + 3; corner++)
	{
		const float *uv = rift_colours_uvs(colours, part) + 2 * rift_corner_source(surface, corner);
		sum = rift_vec3_add(sum, (RiftVec3){uv[0], uv[1], part->material});
	}
	return rift_vec3_scale(sum, 1.0 / 3);
}

RiftLook rift_look_make(const RiftSurface *surface, const RiftColours *colours, RiftArena *arena)
{
	size_t count = surface->face_count;
	RiftLook look = {RIFT_NEW_RAW(arena, RiftVec3, count), rift_sets_make(count, arena),
	                 RIFT_NEW(arena, float, 3 * count)};
	for (size_t face = 0; face < count; face++)
		look.colours[face] =
		    rift_colour_at(colours, rift_face_part(surface, face), surface->faces[face].triangle, 1.0 / 3, 1.0 / 3).rgb;
	for (size_t edge = 0; edge < 3 * count; edge++)
		if (edge < surface->twins[edge])
			look.lines[edge] = (float)contrast_across(surface, colours, &look, edge);
	for (size_t face = 0; face < count; face++)
	{
		look.charts[face] = rift_set_find(look.charts, face);
		look.colours[face] = rift_vec3_add(look.colours[face], guess_tint(surface, colours, look.charts[face]));
	}
	return look;
}
