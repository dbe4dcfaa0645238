#include "hearing.h"

#include <stdio.h>

void hearing_follow(Hearing *hearing, RiftAcoustics *acoustics, Vec3 ear, double seconds)
{
	RiftSoundPath path = {.source = XYZ(hearing->source), .listener = XYZ(ear)};
	RiftReverb reverb = acoustics ? rift_acoustics_reverb(acoustics, path.listener) : (RiftReverb){0, 0, 1, 1};
	RiftOcclusion occlusion =
	    acoustics && hearing->has_source ? rift_acoustics_occlusion(acoustics, &path) : (RiftOcclusion){0, 0};
	rift_reverb_follow(&hearing->reverb, reverb, seconds);
	rift_occlusion_follow(&hearing->occlusion, occlusion, seconds);
}

void hearing_place_source(Hearing *hearing, Vec3 source)
{
	hearing->source = source;
	hearing->has_source = hearing->is_source_placed = true;
}

void hearing_describe(const Hearing *hearing, char *text, size_t size)
{
	const RiftReverb *reverb = &hearing->reverb;
	char sound[96] = "";
	if (hearing->has_source)
		snprintf(sound, sizeof sound, "\nsound at %s: obstruction %.2f, occlusion %.2f",
		         hearing->is_source_placed ? "the bell" : "the goal", (double)hearing->occlusion.obstruction,
		         (double)hearing->occlusion.occlusion);
	snprintf(text, size, "reverb: near %.2f, middle %.2f, far %.2f, outdoors %.2f%s", (double)reverb->near_weight,
	         (double)reverb->middle_weight, (double)reverb->far_weight, (double)reverb->outdoors_weight, sound);
}
