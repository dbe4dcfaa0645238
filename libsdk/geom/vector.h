/* Points and directions, in metres. Y is up. Doubles, since a float steps by 8 mm at 100 km. */
#ifndef RIFT_GEOM_VECTOR_H
#define RIFT_GEOM_VECTOR_H

#include <math.h>

typedef struct RiftVec3
{
	double x, y, z;
} RiftVec3;

static inline RiftVec3 rift_vec3_of(const double xyz[3])
{
	return (RiftVec3){xyz[0], xyz[1], xyz[2]};
}

static inline RiftVec3 rift_vec3_load(const float *xyz)
{
	return (RiftVec3){xyz[0], xyz[1], xyz[2]};
}

static inline void rift_vec3_store(float *xyz, RiftVec3 v)
{
	xyz[0] = (float)v.x;
	xyz[1] = (float)v.y;
	xyz[2] = (float)v.z;
}

static inline double rift_vec3_axis(RiftVec3 v, int axis)
{
	return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline RiftVec3 rift_vec3_add(RiftVec3 a, RiftVec3 b)
{
	return (RiftVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline RiftVec3 rift_vec3_sub(RiftVec3 a, RiftVec3 b)
{
	return (RiftVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline RiftVec3 rift_vec3_scale(RiftVec3 v, double factor)
{
	return (RiftVec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline RiftVec3 rift_vec3_min(RiftVec3 a, RiftVec3 b)
{
	return (RiftVec3){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

static inline RiftVec3 rift_vec3_max(RiftVec3 a, RiftVec3 b)
{
	return (RiftVec3){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

static inline RiftVec3 rift_vec3_abs(RiftVec3 v)
{
	return (RiftVec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static inline double rift_vec3_dot(RiftVec3 a, RiftVec3 b)
{
	return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline RiftVec3 rift_vec3_cross(RiftVec3 a, RiftVec3 b)
{
	return (RiftVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double rift_vec3_length(RiftVec3 v)
{
	return sqrt(rift_vec3_dot(v, v));
}

static inline double rift_vec3_distance(RiftVec3 a, RiftVec3 b)
{
	return rift_vec3_length(rift_vec3_sub(a, b));
}

/* The zero vector stays zero. */
static inline RiftVec3 rift_vec3_normalize(RiftVec3 v)
{
	double length = rift_vec3_length(v);
	return length > 0 ? rift_vec3_scale(v, 1 / length) : v;
}

#endif
