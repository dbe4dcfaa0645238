/* Checking the maps that are written as data, with their tiles and rock. Other scenes are left to the bake. */
#ifndef RIFT_PIPELINE_MAP_CHECK_H
#define RIFT_PIPELINE_MAP_CHECK_H

#include "items/compile.h"

/* They follow the hooks of the compiler, whose project must lie in a folder. */
RiftCheckHooks rift_map_hooks(RiftItemCompiler *compiler);

#endif
