/* Faces are taken four at a time. Those that pad the last four lie all at the vertex, and so have no area. */
#include "bake/low/fan.h"

#include "base/memory.h"

/* How far one removal may lower the surface and raise it, in metres. So a rough one comes to rest on its peaks. */
#define MOST_SINKING 0.01f
#define MOST_RISING 0.03f
/* The new faces lie within the angle of this cosine of the old ones' mean. */
#define LEAST_AGREEMENT 0.8f
/* A face that is no wider shows a scanner's noise more than any slope, and need only face outward. */
#define SLIVER_WIDTH 0.004f
/* An old face past the angle of this cosine may be a plank's side, however small. It moves by a sliver at most. */
#define STEEP 0.6f
/* How far one removal may move a seam sideways. */
#define SEAM_DRIFT 0.06

/* The fan's neighbours, measured from its vertex. */
typedef struct Rim
{
	RiftVectors from[RIFT_LARGEST_FAN / 4], to[RIFT_LARGEST_FAN / 4];
	size_t four_count, face_count;
	RiftVectors normal;
	/* For each face, the square of six times the room that it may sweep. */
	RiftLanes most_swept[RIFT_LARGEST_FAN / 4];
} Rim;

static inline RiftVectors offsets_of(const RiftLanes *positions, const uint32_t vertices[4], RiftLanes origin)
{
	RiftLanes a = positions[vertices[0]] - origin, b = positions[vertices[1]] - origin;
	RiftLanes c = positions[vertices[2]] - origin, d = positions[vertices[3]] - origin;
	return (RiftVectors){{a[0], b[0], c[0], d[0]}, {a[1], b[1], c[1], d[1]}, {a[2], b[2], c[2], d[2]}};
}

static void measure_rim(Rim *rim, RiftFan *fan, const RiftLanes *positions)
{
	for (size_t i = fan->count; i % 4; i++)
		fan->from[i] = fan->to[i] = fan->vertex;
	rim->face_count = fan->count;
	rim->four_count = (fan->count + 3) / 4;
	RiftVectors normals[RIFT_LARGEST_FAN / 4], sum = {0};
	for (size_t i = 0; i < rim->four_count; i++)
	{
		rim->from[i] = offsets_of(positions, fan->from + 4 * i, positions[fan->vertex]);
		rim->to[i] = offsets_of(positions, fan->to + 4 * i, positions[fan->vertex]);
		normals[i] = rift_vectors_cross(rim->from[i], rim->to[i]);
		sum = (RiftVectors){sum.x + normals[i].x, sum.y + normals[i].y, sum.z + normals[i].z};
	}
	RiftVec3 normal = {rift_lanes_sum(sum.x), rift_lanes_sum(sum.y), rift_lanes_sum(sum.z)};
	rim->normal = rift_vectors(rift_lanes_of(rift_vec3_normalize(normal)));
	for (size_t i = 0; i < rim->four_count; i++)
	{
		RiftLanes along = rift_vectors_dot(normals[i], rim->normal), size = rift_vectors_dot(normals[i], normals[i]);
		rim->most_swept[i] = rift_lanes_select(along * rift_lanes_abs(along) < STEEP * STEEP * size,
		                                       SLIVER_WIDTH * SLIVER_WIDTH * size, rift_lanes(INFINITY));
	}
}

/*
 * Whether the faces, hung on a neighbour, keep their facing and sweep no more room than a tent of the height allowed.
 * The two that have that neighbour already are left with no area, and all the others must agree.
 */
static bool can_move_to(const Rim *rim, RiftLanes offset)
{
	RiftVectors apex = rift_vectors(offset);
	RiftLanes room = {0};
	RiftLaneMask agreeing = {0};
	for (size_t i = 0; i < rim->four_count; i++)
	{
		RiftVectors from = rift_vectors_minus(rim->from[i], apex), to = rift_vectors_minus(rim->to[i], apex);
		RiftVectors normal = rift_vectors_cross(from, to);
		RiftLanes along = rift_vectors_dot(normal, rim->normal), size = rift_vectors_dot(normal, normal);
		RiftLanes longest = rift_lanes_max(rift_vectors_dot(from, from), rift_vectors_dot(to, to));
		RiftLanes rise = rift_vectors_dot(normal, apex);
		agreeing -= (along > 0) & (rise * rise <= rim->most_swept[i]) &
		            ((along * along > LEAST_AGREEMENT * LEAST_AGREEMENT * size) |
		             (size < SLIVER_WIDTH * SLIVER_WIDTH * longest));
		room += along - rift_lanes_max(rise * (1 / MOST_RISING), rise * (-1 / MOST_SINKING));
	}
	int agreeing_count = agreeing[0] + agreeing[1] + agreeing[2] + agreeing[3];
	return ((size_t)agreeing_count + 2 == rim->face_count) & (rift_lanes_sum(room) >= 0);
}

static size_t nearest_neighbour(const Rim *rim)
{
	size_t nearest = 0;
	float least = INFINITY;
	for (size_t i = 0; i < rim->face_count; i++)
	{
		float distance = rift_vectors_dot(rim->from[i / 4], rim->from[i / 4])[i % 4];
		nearest = distance < least ? i : nearest;
		least = RIFT_MIN(distance, least);
	}
	return nearest;
}

size_t rift_fan_face_before(const RiftFan *fan, size_t face)
{
	size_t found = 0;
	for (size_t i = 0; i < fan->count; i++)
		found = fan->to[i] == fan->from[face] ? i : found;
	return found;
}

static bool is_on_seam(const RiftFan *fan)
{
	uint32_t differences = 0;
	for (size_t i = 0; i < fan->count; i++)
		differences |= fan->sources[i] ^ fan->sources[0];
	return differences != 0;
}

/* A bit for each of the two faces that start on the seam. None where it forks, ends, or bends too far to be cut short.
 */
static unsigned ways_along_seam(const RiftFan *fan, const RiftLanes *positions)
{
	RiftVec3 ends[2];
	unsigned ways = 0, count = 0;
	for (size_t i = 0; i < fan->count; i++)
		if (fan->sources[i] != fan->sources[rift_fan_face_before(fan, i)])
		{
			ends[count++ % 2] = rift_lanes_vector(positions[fan->from[i]] - positions[fan->vertex]);
			ways |= 1u << i;
		}
	if (count != 2)
		return 0;
	double twice_area = rift_vec3_length(rift_vec3_cross(ends[0], ends[1]));
	bool is_short_cut = rift_vec3_dot(ends[0], ends[1]) <= SEAM_DRIFT * SEAM_DRIFT &&
	                    twice_area <= SEAM_DRIFT * rift_vec3_distance(ends[0], ends[1]);
	return is_short_cut ? ways : 0;
}

/* The nearest is tried first, which keeps the faces well shaped. */
size_t rift_fan_successor(RiftFan *fan, const RiftLanes *positions)
{
	unsigned ways = is_on_seam(fan) ? ways_along_seam(fan, positions) : ~0u;
	if (!ways)
		return fan->count;
	Rim rim;
	measure_rim(&rim, fan, positions);
	for (size_t tried = 0, i = nearest_neighbour(&rim); tried < fan->count; tried++, i = i + 1 < fan->count ? i + 1 : 0)
		if (ways >> i & 1 && can_move_to(&rim, positions[fan->from[i]] - positions[fan->vertex]))
			return i;
	return fan->count;
}
