/* Asks for the sound of whatever a set holds, and aborts if an answer breaks a promise of riftmod/acoustics.h. */
#ifndef RIFT_TESTS_READ_SOUND_H
#define RIFT_TESTS_READ_SOUND_H

#include "riftmod/acoustics.h"
#include "support/read_map.h"

static inline bool is_share(float value)
{
	return value >= 0 && value <= 1;
}

/* The frozen sample is a room from -4, 0, -3 to 0, 3, 3, with a door in the middle of its +x wall. */
static inline void ask_about_sound(RiftAcoustics *acoustics)
{
	static const RiftSoundPath paths[] = {{{-2, 1.5, 2}, {2.2, 1.5, 2}, false}, {{-0.1, 0, -2.9}, {-5, 3, 1}, false}};
	for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
	{
		RiftReverb reverb = rift_acoustics_reverb(acoustics, paths[i].source);
		RiftOcclusion occlusion = rift_acoustics_occlusion(acoustics, &paths[i]);
		PROMISED(is_share(reverb.near_weight) && is_share(reverb.middle_weight) && is_share(reverb.far_weight) &&
		         is_share(reverb.outdoors_weight) && is_share(occlusion.obstruction) && is_share(occlusion.occlusion));
	}
}

/* Whatever is found damaged on the way, verifying must find too. */
static inline bool read_sound(const unsigned char *bytes, size_t size)
{
	RiftError error = {RIFT_OK, ""};
	RiftBundle *bundle = rift_bundle_open(bytes, size, NULL, NULL);
	RiftMods *mods = bundle ? rift_mods_mount(&bundle, 1, NULL, NULL) : NULL;
	RiftMap *map = mods ? rift_map_open(mods, rift_map_name(mods, 0, NULL), &error) : NULL;
	RiftAcoustics *acoustics = map ? rift_acoustics_create(map, &error) : NULL;
	bool is_read = acoustics != NULL;
	if (is_read)
		ask_about_sound(acoustics);
	else if (error.kind == RIFT_ERROR_DAMAGED)
		PROMISED(!rift_bundle_verify(bundle, NULL));
	rift_acoustics_destroy(acoustics);
	rift_map_close(map);
	rift_mods_close(mods);
	rift_bundle_close(bundle);
	return is_read;
}

#endif
