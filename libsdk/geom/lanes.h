/* Four floats at a time, in the vector extension that GCC and Clang share. */
#ifndef RIFT_GEOM_LANES_H
#define RIFT_GEOM_LANES_H

#include "geom/vector.h"

#include <stdint.h>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

typedef float RiftLanes __attribute__((vector_size(16)));
/* What a comparison gives: all bits or none in each lane. */
typedef int32_t RiftLaneMask __attribute__((vector_size(16)));

static inline RiftLanes rift_lanes(float value)
{
	return (RiftLanes){value, value, value, value};
}

static inline RiftLanes rift_lanes_of(RiftVec3 v)
{
	return (RiftLanes){(float)v.x, (float)v.y, (float)v.z, 0};
}

static inline RiftVec3 rift_lanes_vector(RiftLanes v)
{
	return (RiftVec3){v[0], v[1], v[2]};
}

static inline RiftLanes rift_lanes_select(RiftLaneMask mask, RiftLanes yes, RiftLanes no)
{
	return (RiftLanes)((mask & (RiftLaneMask)yes) | (~mask & (RiftLaneMask)no));
}

static inline RiftLanes rift_lanes_abs(RiftLanes a)
{
	return (RiftLanes)((RiftLaneMask)a & INT32_MAX);
}

/* Both give `b` where either is NaN. */
static inline RiftLanes rift_lanes_min(RiftLanes a, RiftLanes b)
{
#if defined(__SSE2__)
	return _mm_min_ps(a, b);
#else
	return rift_lanes_select(a < b, a, b);
#endif
}

static inline RiftLanes rift_lanes_max(RiftLanes a, RiftLanes b)
{
#if defined(__SSE2__)
	return _mm_max_ps(a, b);
#else
	return rift_lanes_select(a > b, a, b);
#endif
}

/* A bit for each lane that is set. */
static inline unsigned rift_lanes_bits(RiftLaneMask mask)
{
#if defined(__SSE2__)
	return (unsigned)_mm_movemask_ps((RiftLanes)mask);
#else
	return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

static inline float rift_lanes_sum(RiftLanes a)
{
	return (a[0] + a[1]) + (a[2] + a[3]);
}

/* Four vectors, one in each lane. */
typedef struct RiftVectors
{
	RiftLanes x, y, z;
} RiftVectors;

static inline RiftVectors rift_vectors(RiftLanes v)
{
	return (RiftVectors){rift_lanes(v[0]), rift_lanes(v[1]), rift_lanes(v[2])};
}

static inline RiftVectors rift_vectors_minus(RiftVectors a, RiftVectors b)
{
	return (RiftVectors){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline RiftVectors rift_vectors_cross(RiftVectors a, RiftVectors b)
{
	return (RiftVectors){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline RiftLanes rift_vectors_dot(RiftVectors a, RiftVectors b)
{
	return a.x * b.x + a.y * b.y + a.z * b.z;
}

#endif
