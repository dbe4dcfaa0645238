/* The sections of a bundle that hold a project's definitions, patches, behaviours, texts and assets. */
#ifndef RIFT_BUNDLE_CONTENT_H
#define RIFT_BUNDLE_CONTENT_H

#include "bundle/writer.h"
#include "items/items.h"

/* False after reporting. */
bool rift_write_content(RiftBundleWriter *writer, const RiftItems *items, RiftTask *task);

#endif
