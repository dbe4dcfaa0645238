/*
 * A map's baked sound: the reverb at a point, and how much of a sound reaches a listener. docs/acoustics.md has more.
 *
 *   RiftAcoustics *acoustics = rift_acoustics_create(map, &error);
 *   rift_reverb_follow(&reverb, rift_acoustics_reverb(acoustics, ear), seconds);
 *   rift_occlusion_follow(&voice->occlusion, rift_acoustics_occlusion(acoustics, &path), seconds);
 *
 * Creating checks and allocates everything, so a query cannot fail, allocates nothing and takes a bounded time.
 */
#ifndef RIFTMOD_ACOUSTICS_H
#define RIFTMOD_ACOUSTICS_H

#include "rock.h"

/* One thread uses it at a time. */
typedef struct RiftAcoustics RiftAcoustics;

/* RIFT_ERROR_NOT_FOUND for a map that was built without `"acoustics": true`. Destroy it before closing the map. */
RIFT_API RiftAcoustics *rift_acoustics_create(const RiftMap *map, RiftError *error);
RIFT_API void rift_acoustics_destroy(RiftAcoustics *acoustics);

/* ---- Reverb */

/* How much to send to each of the game's reverbs, from 0 to 1. They do not add up to 1: open air is 0, 0, 1, 1. */
typedef struct RiftReverb
{
	/* For surfaces within 6 m, within 12 m, and beyond, and for no surface at all. */
	float near_weight, middle_weight, far_weight, outdoors_weight;
} RiftReverb;

/* Interpolated between the voxels that the position can see. One that is not finite is in open air. */
RIFT_API RiftReverb rift_acoustics_reverb(const RiftAcoustics *acoustics, const double position[3]);

/* ---- Occlusion */

typedef struct RiftSoundPath
{
	double source[3], listener[3];
	/* The game knows its force fields, which are no colliders. */
	bool crosses_force_field;
} RiftSoundPath;

/* Both from 0 to 1. */
typedef struct RiftOcclusion
{
	/* 1 if a collider blocks the straight line. It muffles the direct sound and leaves its reverb. */
	float obstruction;
	/* It muffles both: 0.05, and 1 more for each 8 m that the way round is longer than the straight line. */
	float occlusion;
} RiftOcclusion;

/* From now on, what is left of this rock occludes as a collider does. It must outlast the queries. NULL for none. */
RIFT_API void rift_acoustics_use_rock(RiftAcoustics *acoustics, const RiftRock *rock);

/* Beyond 80 m the occlusion is 0, and across a force field 0.7. Positions that are not finite give 0 and 0. */
RIFT_API RiftOcclusion rift_acoustics_occlusion(RiftAcoustics *acoustics, const RiftSoundPath *path);

/* ---- Changes without clicks. Each value moves towards its target by at most 2.5 a second. */

RIFT_API void rift_reverb_follow(RiftReverb *current, RiftReverb target, double seconds);
RIFT_API void rift_occlusion_follow(RiftOcclusion *current, RiftOcclusion target, double seconds);

#endif
