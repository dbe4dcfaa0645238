/* Arithmetic that gives the same bits on every machine. */
#ifndef RIFT_RUNTIME_WORLD_NUMBERS_H
#define RIFT_RUNTIME_WORLD_NUMBERS_H

#include "geom/matrix.h"
#include "riftmod/runtime.h"

/* Stands for endless, and bounds every number that is kept. Whole numbers are still exact here. */
#define ENDLESS 1e15

/* NaN gives `low`. */
static inline double clamp(double number, double low, double high)
{
	return number > low ? (number < high ? number : high) : low;
}

static inline double tame(double number)
{
	return fabs(number) <= ENDLESS ? number : isnan(number) ? 0 : copysign(ENDLESS, number);
}

static inline RiftVec3 from_xyz(RiftXyz v)
{
	return (RiftVec3){tame(v.x), tame(v.y), tame(v.z)};
}

static inline RiftXyz to_xyz(RiftVec3 v)
{
	return (RiftXyz){v.x, v.y, v.z};
}

static inline RiftVec3 along(RiftVec3 origin, RiftVec3 direction, double distance)
{
	return rift_vec3_add(origin, rift_vec3_scale(direction, distance));
}

/* The space whose Z is `aim`, upright unless that points straight up or down. */
static inline RiftMatrix facing(RiftVec3 position, RiftVec3 aim)
{
	RiftVec3 side = aim.x != 0 || aim.z != 0 ? rift_vec3_normalize((RiftVec3){aim.z, 0, -aim.x}) : (RiftVec3){1, 0, 0};
	return (RiftMatrix){side, rift_vec3_cross(aim, side), aim, position};
}

/* SplitMix64. */
static inline uint64_t draw_bits(uint64_t *state)
{
	uint64_t bits = *state += 0x9E3779B97F4A7C15u;
	bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
	bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
	return bits ^ bits >> 31;
}

/* From 0 up to, but not including, 1. */
static inline double draw_fraction(uint64_t *state)
{
	return (double)(draw_bits(state) >> 11) * 0x1p-53;
}

/* By its series, since libm's differs from system to system. Right angles are exact. */
static inline double sine(double degrees)
{
	double angle = degrees - 360 * floor((degrees + 90) / 360);
	if (angle > 90)
		angle = 180 - angle;
	if (fabs(angle) == 90)
		return angle / 90;
	double x = angle * (3.14159265358979323846 / 180), sum = 1;
	for (int n = 20; n > 0; n -= 2)
		sum = 1 - sum * x * x / (n * (n + 1));
	return x * sum;
}

static inline double cosine(double degrees)
{
	return sine(90 - degrees);
}

#endif
