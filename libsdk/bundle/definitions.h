/* The sections that hold definitions and patches, with their layout and their behaviours. */
#ifndef RIFT_BUNDLE_DEFINITIONS_H
#define RIFT_BUNDLE_DEFINITIONS_H

#include "bundle/writer.h"
#include "items/items.h"

/* False after reporting. */
bool rift_write_definitions(RiftBundleWriter *writer, const RiftItems *items, RiftTask *task);

#endif
