/* A baked map as a section of a bundle. */
#ifndef RIFT_BUNDLE_MAP_H
#define RIFT_BUNDLE_MAP_H

#include "bake/bake.h"
#include "bundle/writer.h"

/*
 * `name` is the full one, such as `town:centre`. With `is_instanced`, often-repeated meshes stay instances. A shard's
 * bake writes that shard's cells. False after reporting.
 */
bool rift_write_map(RiftBundleWriter *writer, RiftStr name, const RiftBake *bake, bool is_instanced, RiftTask *task);

/* In place of baking and writing a map that has not changed. It works as rift_section_carry_over does. */
bool rift_carry_over_map(RiftBundleWriter *writer, RiftStr name);

#endif
