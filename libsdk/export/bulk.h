/* A small schema can be huge once each field is spelled out, since `like` and components repeat their texts. */
#ifndef RIFT_EXPORT_BULK_H
#define RIFT_EXPORT_BULK_H

#include "schema/schema.h"

/* Whether it is within the limit for an export or a manual. False after reporting. */
bool rift_may_spell_out(const RiftSchema *schema, RiftTask *task);

#endif
