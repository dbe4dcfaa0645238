#include "scene/polygon.h"

/* Enough for a concave outline of some thousands of corners. */
#define MAX_TESTS 100000000

typedef struct Outline
{
	const RiftVec3 *corners;
	RiftVec3 normal;
	/* For each corner that is left, the one after it. */
	uint32_t *next;
	uint64_t tests;
} Outline;

RiftVec3 rift_polygon_normal(const RiftVec3 *corners, size_t count)
{
	RiftVec3 normal = {0};
	for (size_t i = 2; i < count; i++)
		normal = rift_vec3_add(
		    normal, rift_vec3_cross(rift_vec3_sub(corners[i - 1], corners[0]), rift_vec3_sub(corners[i], corners[0])));
	return normal;
}

/* Positive if a, b, c turn the way the polygon does. */
static double turn(const Outline *outline, size_t a, size_t b, size_t c)
{
	const RiftVec3 *p = outline->corners;
	return rift_vec3_dot(outline->normal, rift_vec3_cross(rift_vec3_sub(p[b], p[a]), rift_vec3_sub(p[c], p[a])));
}

static bool is_convex(const Outline *outline, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (turn(outline, i, (i + 1) % count, (i + 2) % count) < 0)
			return false;
	return true;
}

static bool is_ear(Outline *outline, uint32_t a, uint32_t b, uint32_t c)
{
	outline->tests++;
	if (turn(outline, a, b, c) <= 0)
		return false;
	/* A corner that lies on the cut is in the way, but not one that repeats an end of it, as at a hole's bridge. */
	for (uint32_t other = outline->next[c]; other != a; other = outline->next[other], outline->tests++)
		if (turn(outline, a, b, other) > 0 && turn(outline, b, c, other) > 0 && turn(outline, c, a, other) >= 0)
			return false;
	return true;
}

const uint32_t *rift_polygon_triangles(const RiftVec3 *corners, size_t count, RiftArena *scratch)
{
	Outline outline = {corners, rift_polygon_normal(corners, count), .next = RIFT_NEW_RAW(scratch, uint32_t, count)};
	uint32_t *triangles = RIFT_NEW_RAW(scratch, uint32_t, 3 * (count - 2)), *out = triangles, *next = outline.next;
	for (size_t i = 0; i < count; i++)
		next[i] = (uint32_t)((i + 1) % count);
	bool is_fan = is_convex(&outline, count);
	uint32_t a = 0;
	for (size_t left = count; left > 2; left--)
	{
		/* An outline that crosses itself may have no ear, and is then cut wherever the search ends. */
		for (size_t tries = 0; !is_fan && tries < left && !is_ear(&outline, a, next[a], next[next[a]]); tries++)
			a = next[a];
		if (outline.tests > MAX_TESTS)
			return NULL;
		*out++ = a;
		*out++ = next[a];
		*out++ = next[a] = next[next[a]];
	}
	return triangles;
}
