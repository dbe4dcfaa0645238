#ifndef RIFT_PIPELINE_DESTINATION_H
#define RIFT_PIPELINE_DESTINATION_H

#include "project/project.h"

/*
 * Where a project's output called `name` goes. `chosen` is the user's file or folder, or NULL. NULL after reporting a
 * path that would replace a source, or a `build` folder that is a link out of the project.
 */
const char *rift_destination(const RiftProject *project, const char *chosen, RiftStr name, RiftTask *task);

#endif
