/* Compiling a project's missions, each with the named points of its map. */
#ifndef RIFT_ITEMS_MISSIONS_H
#define RIFT_ITEMS_MISSIONS_H

#include "behaviour/behaviour.h"
#include "items/compiler.h"

/* Tells the checker of the maps of the project, and of its dependencies. */
void rift_define_maps(const RiftItemCompiler *compiler, RiftSummary *summary);
/* Gives each of the listed items that is a mission its tables, and in its tree the points that it uses. */
void rift_compile_missions(RiftItemCompiler *compiler, const RiftBehaviourOptions *options);

#endif
