/* A map's baked sound as a section of a bundle. */
#ifndef RIFT_BUNDLE_ACOUSTICS_H
#define RIFT_BUNDLE_ACOUSTICS_H

#include "bundle/writer.h"
#include "runtime/acoustics/field.h"

/* `name` is the map's full one. */
void rift_write_acoustics(RiftBundleWriter *writer, RiftStr name, const RiftSoundField *field, RiftArena *scratch);

#endif
