/* The stage of a map's build that bakes its sound. */
#ifndef RIFT_PIPELINE_MAP_SOUND_H
#define RIFT_PIPELINE_MAP_SOUND_H

#include "pipeline/map_build.h"

void rift_build_sound(RiftMapBuild *build);

#endif
