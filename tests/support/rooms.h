/* Walls and rooms for the tests of sound. They are built about a site, which may be moved and turned. */
#ifndef RIFT_TESTS_ROOMS_H
#define RIFT_TESTS_ROOMS_H

#include "riftmod/acoustics.h"
#include "support/maps.h"

typedef struct Site
{
	TestMap map;
	/* Set these before building. The turn is about Y, in radians. */
	RiftVec3 origin;
	double turn;
	RiftAcoustics *acoustics;
} Site;

Site new_site(RiftTask *task);
/* From the site's space to the map's. */
RiftVec3 on_site(const Site *site, RiftVec3 point);

void add_solid(Site *site, RiftVec3 min, RiftVec3 max);
/* One-sided, and flat along the axis on which `min` and `max` agree. It faces up that axis or down. */
void add_sheet(Site *site, RiftVec3 min, RiftVec3 max, bool faces_up);
void add_ground(Site *site, double reach);
/* Six solids round the space from `min` to `max`. The +x wall has a door of this width in its middle, 2 m high. */
void add_room(Site *site, RiftVec3 min, RiftVec3 max, double thickness, double door_width);

void open_site(Site *site);
void close_site(Site *site);

RiftReverb reverb_at(const Site *site, RiftVec3 point);
RiftOcclusion occlusion_between(const Site *site, RiftVec3 source, RiftVec3 listener);

#endif
