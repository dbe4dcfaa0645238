/*
 * Vertices are welded by position, so that neither flat shading nor a seam is a border. Each corner keeps a source
 * besides: a vertex that has its texture coordinates and colours.
 */
#include "bake/low/thin_part.h"

#include "bake/low/fan.h"
#include "bake/low/sets.h"
#include "bake/low/triangle.h"
#include "bake/weld.h"

#define LIKE_CHANNELS 0.03f
/* Passes go on while each removes one face in this many. */
#define SLOW_PASS 8

typedef struct Thinner
{
	/* In metres from the part's first vertex. */
	RiftLanes *positions;
	const float *colours;
	/* Three for each face. A face that is gone has RIFT_NO_INDEX as its first corner. */
	uint32_t *corners, *sources;
	size_t vertex_count, face_count;
	/* For each vertex: whether it has gained faces in this pass, and whether it has stayed since its faces last
	 * changed. */
	bool *has_grown, *is_settled;
} Thinner;

/* False unless the faces close around the vertex, so that each neighbour starts one and ends one. */
static bool gather_fan(const Thinner *thinner, RiftGroups groups, uint32_t vertex, RiftFan *fan)
{
	uint64_t balance = 0, square_balance = 0;
	size_t count = 0;
	for (uint32_t i = groups.starts[vertex], end = groups.starts[vertex + 1]; i < end; i++)
	{
		if (count == RIFT_LARGEST_FAN)
			return false;
		uint32_t corner = fan->corners[count] = groups.members[i];
		uint64_t from = fan->from[count] = thinner->corners[rift_next_corner(corner)];
		uint64_t to = fan->to[count] = thinner->corners[rift_previous_corner(corner)];
		uint64_t lives = (from != RIFT_NO_INDEX) & (to != RIFT_NO_INDEX) & (thinner->corners[corner] != RIFT_NO_INDEX);
		fan->sources[count] = thinner->sources[corner];
		count += lives;
		balance += lives * (from - to);
		square_balance += lives * (from * from - to * to);
	}
	fan->vertex = vertex;
	fan->count = count;
	return count >= 3 && !balance && !square_balance;
}

static bool is_each_face_one_colour(const Thinner *thinner, const RiftFan *fan)
{
	for (size_t i = 0; thinner->colours && i < fan->count; i++)
	{
		const float *own = thinner->colours + 4 * (size_t)fan->sources[i];
		const float *next = thinner->colours + 4 * (size_t)thinner->sources[rift_next_corner(fan->corners[i])];
		for (size_t channel = 0; channel < 4; channel++)
			if (fabsf(own[channel] - next[channel]) > LIKE_CHANNELS)
				return false;
	}
	return true;
}

/* Two faces go: the one that starts at the neighbour, and the one that ends there. A seam may run between them. */
static void move_fan(Thinner *thinner, const RiftFan *fan, size_t starting)
{
	size_t ending = rift_fan_face_before(fan, starting);
	uint32_t target = fan->from[starting];
	uint32_t source = thinner->sources[rift_next_corner(fan->corners[starting])];
	uint32_t other_source = thinner->sources[rift_previous_corner(fan->corners[ending])];
	if ((source == other_source) != (fan->sources[starting] == fan->sources[ending]))
		return;
	thinner->has_grown[target] = true;
	for (size_t i = 0; i < fan->count; i++)
	{
		thinner->is_settled[fan->from[i]] = false;
		thinner->corners[fan->corners[i]] = target;
		thinner->sources[fan->corners[i]] = fan->sources[i] == fan->sources[starting] ? source : other_source;
	}
	thinner->corners[fan->corners[starting] - fan->corners[starting] % 3] = RIFT_NO_INDEX;
	thinner->corners[fan->corners[ending] - fan->corners[ending] % 3] = RIFT_NO_INDEX;
}

static void try_vertex(Thinner *thinner, RiftGroups groups, uint32_t vertex)
{
	RiftFan fan;
	thinner->is_settled[vertex] = true;
	if (!gather_fan(thinner, groups, vertex, &fan) || !is_each_face_one_colour(thinner, &fan))
		return;
	size_t neighbour = rift_fan_successor(&fan, thinner->positions);
	if (neighbour < fan.count)
		move_fan(thinner, &fan, neighbour);
}

static void run_pass(Thinner *thinner)
{
	RiftArena scratch = {0};
	RiftGroups groups = rift_groups_make(thinner->corners, 3 * thinner->face_count, thinner->vertex_count, &scratch);
	memset(thinner->has_grown, 0, thinner->vertex_count);
	for (uint32_t vertex = 0; vertex < thinner->vertex_count; vertex++)
		if (!(thinner->is_settled[vertex] | thinner->has_grown[vertex]))
			try_vertex(thinner, groups, vertex);
	size_t kept = 0;
	for (size_t face = 0; face < thinner->face_count; face++)
	{
		memmove(thinner->corners + 3 * kept, thinner->corners + 3 * face, 3 * sizeof(uint32_t));
		memmove(thinner->sources + 3 * kept, thinner->sources + 3 * face, 3 * sizeof(uint32_t));
		kept += thinner->corners[3 * kept] != RIFT_NO_INDEX;
	}
	thinner->face_count = kept;
	rift_arena_free(&scratch);
}

/* For each vertex, the first that has its position and its attributes from `first` on. */
static const uint32_t *weld_by(const RiftPart *part, RiftAttribute first, RiftArena *arena)
{
	RiftWeldStream streams[RIFT_ATTRIBUTE_COUNT] = {0};
	bool leaves_out = false;
	for (RiftAttribute attribute = 0; attribute < RIFT_ATTRIBUTE_COUNT; attribute++)
		if (attribute == RIFT_POSITION || attribute >= first)
			streams[attribute] = (RiftWeldStream){part->attributes[attribute], rift_attribute_width(attribute)};
		else
			leaves_out |= part->attributes[attribute] != NULL;
	return leaves_out ? rift_weld(streams, RIFT_ATTRIBUTE_COUNT, part->vertex_count, arena)
	                  : rift_sets_make(part->vertex_count, arena);
}

static bool is_painted(const RiftPart *part)
{
	return rift_part_attributes(part) >> RIFT_TEXCOORD != 0;
}

static uint32_t best_facing(const RiftPart *part, RiftGroups alike, uint32_t source, RiftVec3 normal)
{
	uint32_t best = source;
	double most = -HUGE_VAL;
	for (uint32_t i = alike.starts[source]; i < alike.starts[source + 1]; i++)
	{
		uint32_t vertex = alike.members[i];
		double agreement = rift_vec3_dot(normal, rift_vec3_load(part->attributes[RIFT_NORMAL] + 3 * (size_t)vertex));
		best = agreement > most ? vertex : best;
		most = RIFT_MAX(agreement, most);
	}
	return best;
}

/* Of the vertices that differ from its source only in their normals, each corner takes the nearest to its face's. */
static void restore_creases(Thinner *thinner, const RiftPart *part, RiftGroups alike)
{
	for (uint32_t *face = thinner->sources; face < thinner->sources + 3 * thinner->face_count; face += 3)
	{
		RiftVec3 points[3];
		for (size_t k = 0; k < 3; k++)
			points[k] = rift_vec3_load(part->attributes[RIFT_POSITION] + 3 * (size_t)face[k]);
		RiftVec3 normal = rift_triangle_normal(points, (const uint32_t[3]){0, 1, 2});
		for (size_t k = 0; k < 3; k++)
			face[k] = best_facing(part, alike, face[k], normal);
	}
}

static RiftLanes *positions_in_metres(const RiftPart *part, RiftVec3 scale, RiftArena *arena)
{
	const float *stored = part->attributes[RIFT_POSITION];
	RiftLanes *positions = RIFT_NEW_RAW(arena, RiftLanes, part->vertex_count);
	for (size_t i = 0; i < part->vertex_count; i++)
	{
		RiftVec3 point = rift_vec3_sub(rift_vec3_load(stored + 3 * i), rift_vec3_load(stored));
		positions[i] = rift_lanes_of((RiftVec3){point.x * scale.x, point.y * scale.y, point.z * scale.z});
	}
	return positions;
}

size_t rift_thin_part(const RiftPart *part, RiftVec3 scale, uint32_t *indices)
{
	RiftArena scratch = {0};
	Thinner thinner = {.positions = positions_in_metres(part, scale, &scratch),
	                   .colours = part->attributes[RIFT_COLOUR],
	                   .corners = RIFT_NEW_RAW(&scratch, uint32_t, part->index_count),
	                   .sources = indices,
	                   .vertex_count = part->vertex_count,
	                   .face_count = part->index_count / 3,
	                   .has_grown = RIFT_NEW_RAW(&scratch, bool, part->vertex_count),
	                   .is_settled = RIFT_NEW(&scratch, bool, part->vertex_count)};
	const uint32_t *sources = weld_by(part, RIFT_TEXCOORD, &scratch);
	const uint32_t *places = is_painted(part) ? weld_by(part, RIFT_ATTRIBUTE_COUNT, &scratch) : sources;
	for (size_t i = 0; i < part->index_count; i++)
	{
		thinner.corners[i] = places[part->indices[i]];
		indices[i] = sources[part->indices[i]];
	}
	size_t before;
	do
	{
		before = thinner.face_count;
		run_pass(&thinner);
	} while (SLOW_PASS * (before - thinner.face_count) > before);
	if (part->attributes[RIFT_NORMAL])
		restore_creases(&thinner, part, rift_groups_make(sources, part->vertex_count, part->vertex_count, &scratch));
	rift_arena_free(&scratch);
	return thinner.face_count;
}
