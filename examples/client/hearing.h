/* What a mixer would be told: the reverb at the player's ear, and how much of one sound gets there. */
#ifndef CLIENT_HEARING_H
#define CLIENT_HEARING_H

#include "linear.h"

#include <riftmod/acoustics.h>

typedef struct Hearing
{
	RiftReverb reverb;
	RiftOcclusion occlusion;
	/* Until the player places it, it is wherever the mission's goal is. */
	Vec3 source;
	bool has_source, is_source_placed;
} Hearing;

/* With NULL for `acoustics`, all is open air. */
void hearing_follow(Hearing *hearing, RiftAcoustics *acoustics, Vec3 ear, double seconds);
void hearing_place_source(Hearing *hearing, Vec3 source);
void hearing_describe(const Hearing *hearing, char *text, size_t size);

#endif
