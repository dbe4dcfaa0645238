/* Checking the maps that are written as data, with their tiles and rock. Other scenes are left to the bake. */
#ifndef RIFT_PIPELINE_MAP_CHECK_H
#define RIFT_PIPELINE_MAP_CHECK_H

#include "check/check.h"
#include "project/project.h"

/* For a project that lies in a folder. */
RiftCheckHooks rift_map_hooks(const RiftProject *project);

#endif
