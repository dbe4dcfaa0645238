#include "bake/low/surface.h"

#include "bake/weld.h"

/* Exporters round the two sides of a seam apart, so points are welded on a grid of this many steps to the metre. */
#define WELD_STEPS 8192
#define MUCH_LARGER 2
/* In metres above the foot, which may be the underside of a pavement. */
#define KNEE_HEIGHT 0.65
#define HEAD_HEIGHT 2.6
#define BELOW_KNEES 0.12
#define OVERHEAD 0.016
#define FOOTPRINT 2.0
#define GROUND_FLATNESS 0.1
/* How many edges at one vertex are searched for a twin. Past that, an edge counts as a border. */
#define MOST_TWIN_TRIES 256

RiftVec3 rift_surface_to_mesh(const RiftSurface *surface, RiftVec3 point)
{
	RiftVec3 scale = surface->stance.scale;
	return rift_vec3_add(surface->centre, (RiftVec3){point.x / scale.x, point.y / scale.y, point.z / scale.z});
}

double rift_surface_traffic(const RiftSurface *surface, RiftVec3 point, bool is_level)
{
	RiftVec3 up = surface->stance.up;
	double height = rift_vec3_dot(point, up) - surface->foot;
	if (rift_vec3_dot(up, up) == 0)
		return 1;
	if (!is_level)
		return height < KNEE_HEIGHT ? FOOTPRINT : 1;
	if (surface->is_all_at_eye_level)
		return 1;
	if (height < KNEE_HEIGHT)
		return BELOW_KNEES;
	return (height + surface->foot - surface->ground) * surface->squat < HEAD_HEIGHT ? 1 : OVERHEAD;
}

bool rift_surface_is_player_sized(const RiftSurface *surface)
{
	return rift_surface_traffic(surface, rift_vec3_scale(surface->stance.up, -surface->foot), true) == 1;
}

bool rift_surface_is_ground(const RiftSurface *surface)
{
	RiftVec3 size = rift_bounds_size(surface->bounds);
	double middle_side = RIFT_MAX(RIFT_MIN(size.x, size.y), RIFT_MIN(RIFT_MAX(size.x, size.y), size.z));
	return -2 * surface->foot < GROUND_FLATNESS * middle_side;
}

static RiftVec3 from_mesh(const RiftSurface *surface, const float *position)
{
	RiftVec3 offset = rift_vec3_sub(rift_vec3_load(position), surface->centre), scale = surface->stance.scale;
	return (RiftVec3){offset.x * scale.x, offset.y * scale.y, offset.z * scale.z};
}

static void weld(RiftSurface *surface, RiftArena *arena)
{
	const RiftMesh *mesh = surface->mesh;
	size_t count = 0;
	RiftVec3 *points = RIFT_NEW_RAW(arena, RiftVec3, mesh->vertex_count);
	int64_t(*keys)[3] = rift_alloc_raw(arena, mesh->vertex_count, sizeof *keys);
	for (const RiftPart *part = mesh->parts; part < mesh->parts + mesh->part_count; part++)
		for (size_t i = 0; i < part->vertex_count; i++, count++)
		{
			points[count] = from_mesh(surface, part->attributes[RIFT_POSITION] + 3 * i);
			for (int axis = 0; axis < 3; axis++)
				keys[count][axis] = (int64_t)(rift_vec3_axis(points[count], axis) * WELD_STEPS + 0x1p44 + 0.37);
		}
	uint32_t *welded = surface->welded = rift_weld(&(RiftWeldStream){keys, sizeof *keys / 4}, 1, count, arena);
	for (size_t i = 0; i < count; i++)
		welded[i] = welded[i] == i ? (uint32_t)surface->vertex_count++ : welded[welded[i]];
	surface->positions = RIFT_NEW_RAW(arena, RiftVec3, surface->vertex_count);
	surface->bounds = RIFT_EMPTY_BOUNDS;
	for (size_t i = 0; i < count; i++)
	{
		surface->positions[welded[i]] = points[i];
		surface->bounds = rift_bounds_add(surface->bounds, points[i]);
		surface->foot = RIFT_MIN(surface->foot, rift_vec3_dot(points[i], surface->stance.up));
	}
}

/* The surface's origin is its middle, so its top is as far above that as its foot is below. */
static double find_ground(const RiftSurface *surface)
{
	double origin = rift_vec3_dot(from_mesh(surface, (const float[3]){0}), surface->stance.up);
	return origin < -surface->foot ? RIFT_MAX(origin - KNEE_HEIGHT, surface->foot) : surface->foot;
}

static void add_face(RiftSurface *surface, RiftFace face, const uint32_t vertices[3])
{
	if (vertices[0] == vertices[1] || vertices[1] == vertices[2] || vertices[2] == vertices[0])
		return;
	RiftVec3 normal = rift_triangle_normal(surface->positions, vertices);
	face.area = rift_vec3_length(normal) / 2;
	face.normal = rift_vec3_normalize(normal);
	memcpy(surface->corners + 3 * surface->face_count, vertices, 3 * sizeof *vertices);
	surface->faces[surface->face_count++] = face;
}

static void list_faces(RiftSurface *surface, const RiftScene *scene, RiftArena *arena)
{
	const uint32_t *welded = surface->welded;
	const RiftMesh *mesh = surface->mesh;
	surface->faces = RIFT_NEW_RAW(arena, RiftFace, mesh->triangle_count);
	surface->corners = RIFT_NEW_RAW(arena, uint32_t, 3 * mesh->triangle_count);
	for (uint32_t p = 0; p < mesh->part_count; welded += mesh->parts[p++].vertex_count)
	{
		const RiftPart *part = &mesh->parts[p];
		RiftFace face = {.part = p, .is_two_sided = rift_scene_material(scene, part->material)->is_double_sided};
		for (const uint16_t *index = part->indices; index < part->indices + part->index_count; index += 3)
		{
			memcpy(face.sources, index, sizeof face.sources);
			add_face(surface, face, (uint32_t[3]){welded[index[0]], welded[index[1]], welded[index[2]]});
			face.triangle++;
		}
	}
}

static void find_twins(RiftSurface *surface, RiftArena *arena)
{
	size_t count = 3 * surface->face_count;
	RiftGroups leaving = rift_groups_make(surface->corners, count, surface->vertex_count, arena);
	uint32_t *twins = surface->twins = memset(RIFT_NEW_RAW(arena, uint32_t, count), 0xff, count * sizeof *twins);
	for (uint32_t edge = 0; edge < count; edge++)
	{
		uint32_t end = surface->corners[rift_next_corner(edge)], first = leaving.starts[end];
		uint32_t last = RIFT_MIN(leaving.starts[end + 1], first + MOST_TWIN_TRIES);
		for (uint32_t i = first; i < last && twins[edge] == RIFT_NO_INDEX; i++)
		{
			uint32_t other = leaving.members[i];
			if (surface->corners[rift_next_corner(other)] == surface->corners[edge] && twins[other] == RIFT_NO_INDEX &&
			    surface->faces[other / 3].is_two_sided == surface->faces[edge / 3].is_two_sided)
			{
				twins[edge] = other;
				twins[other] = edge;
			}
		}
	}
}

static int compare_shells(const void *first, const void *second)
{
	const RiftShell *a = first, *b = second;
	return a->area != b->area ? RIFT_COMPARE(b->area, a->area) : RIFT_COMPARE(a->first_face, b->first_face);
}

/* Gives the shell of each face. */
static uint32_t *find_shells(RiftSurface *surface, RiftArena *arena)
{
	uint32_t *sets = rift_sets_make(surface->face_count, arena);
	for (size_t edge = 0; edge < 3 * surface->face_count; edge++)
		if (surface->twins[edge] < edge)
			rift_set_join(sets, edge / 3, surface->twins[edge] / 3);

	RIFT_ARRAY(RiftShell) shells = {0};
	uint32_t *shell_of = RIFT_NEW(arena, uint32_t, surface->face_count);
	for (uint32_t face = 0; face < surface->face_count; face++)
	{
		uint32_t first = sets[face] = rift_set_find(sets, face);
		if (first == face)
		{
			shell_of[face] = (uint32_t)shells.count;
			RIFT_PUSH(arena, &shells, (RiftShell){.first_face = face});
		}
		RiftShell *shell = &shells.items[shell_of[first]];
		shell->area += surface->faces[face].area;
		shell->face_count++;
	}
	rift_sort(shells.items, shells.count, sizeof(RiftShell), compare_shells);
	for (uint32_t i = 0; i < shells.count; i++)
		shell_of[shells.items[i].first_face] = i;
	for (size_t face = 0; face < surface->face_count; face++)
		shell_of[face] = shell_of[sets[face]];
	surface->shells = shells.items;
	surface->shell_count = shells.count;
	return shell_of;
}

static void order_by_shell(RiftSurface *surface, const uint32_t *shell_of, RiftArena *arena)
{
	size_t count = surface->face_count;
	RiftGroups order = rift_groups_make(shell_of, count, surface->shell_count, arena);
	uint32_t *places = RIFT_NEW_RAW(arena, uint32_t, count);
	for (uint32_t i = 0; i < count; i++)
		places[order.members[i]] = i;

	RiftSurface old = *surface;
	surface->faces = RIFT_NEW_RAW(arena, RiftFace, count);
	surface->corners = RIFT_NEW_RAW(arena, uint32_t, 3 * count);
	surface->twins = RIFT_NEW_RAW(arena, uint32_t, 3 * count);
	for (size_t face = 0; face < count; face++)
	{
		surface->faces[places[face]] = old.faces[face];
		surface->faces[places[face]].shell = shell_of[face];
		for (size_t k = 0; k < 3; k++)
		{
			uint32_t twin = old.twins[3 * face + k];
			surface->corners[3 * places[face] + k] = old.corners[3 * face + k];
			surface->twins[3 * places[face] + k] = twin == RIFT_NO_INDEX ? twin : 3 * places[twin / 3] + twin % 3;
		}
	}
	for (uint32_t i = 0, larger = 0; i < surface->shell_count; i++)
	{
		while (surface->shells[larger].area > MUCH_LARGER * surface->shells[i].area)
			larger++;
		surface->shells[i].larger_count = larger;
		surface->shells[i].first_face = order.starts[i];
	}
}

static const RiftRayMesh *build_rays(const RiftSurface *surface, RiftArena *arena)
{
	float *points = RIFT_NEW_RAW(arena, float, 3 * surface->vertex_count);
	for (size_t i = 0; i < surface->vertex_count; i++)
		rift_vec3_store(points + 3 * i, surface->positions[i]);
	RiftRayPart *parts = RIFT_NEW_RAW(arena, RiftRayPart, surface->shell_count);
	for (size_t i = 0; i < surface->shell_count; i++)
	{
		const RiftShell *shell = &surface->shells[i];
		parts[i] = (RiftRayPart){.positions = points,
		                         .vertex_count = surface->vertex_count,
		                         .indices = surface->corners + 3 * (size_t)shell->first_face,
		                         .index_size = sizeof surface->corners[0],
		                         .triangle_count = shell->face_count,
		                         .is_two_sided = surface->faces[shell->first_face].is_two_sided};
	}
	return rift_rays_of_parts(parts, surface->shell_count, arena, arena);
}

void rift_surface_connect(RiftSurface *surface, RiftArena *arena)
{
	find_twins(surface, arena);
	order_by_shell(surface, find_shells(surface, arena), arena);
	surface->rays = build_rays(surface, arena);
}

RiftSurface rift_surface_make(const RiftScene *scene, const RiftMesh *mesh, RiftStance stance, RiftArena *arena)
{
	RiftSurface surface = {.mesh = mesh,
	                       .stance = stance,
	                       .foot = HUGE_VAL,
	                       .squat = stance.least_rise / rift_stance_rise(stance),
	                       .centre = rift_bounds_centre(mesh->bounds)};
	weld(&surface, arena);
	surface.ground = find_ground(&surface);
	list_faces(&surface, scene, arena);
	rift_surface_connect(&surface, arena);
	return surface;
}
