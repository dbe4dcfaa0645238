/* Checking the maps that are written as data, with their tiles and rock. Other scenes are left to the bake. */
#ifndef RIFT_PIPELINE_MAP_CHECK_H
#define RIFT_PIPELINE_MAP_CHECK_H

#include "pipeline/check.h"

/* They follow the hooks of the job's compiler. */
RiftCheckHooks rift_map_hooks(RiftCheckJob *job);

#endif
