/* Source code with which a game reads the definitions that its schema describes. */
#ifndef RIFT_EXPORT_EXPORT_H
#define RIFT_EXPORT_EXPORT_H

#include "base/buffer.h"
#include "schema/schema.h"

/* Each appends one whole file to `out`. */
void rift_export_c(const RiftSchema *schema, RiftBuffer *out);
void rift_export_csharp(const RiftSchema *schema, RiftBuffer *out);

/* `frontier.h` and `Frontier.cs`. */
RiftStr rift_export_c_file(RiftArena *arena, const RiftSchema *schema);
RiftStr rift_export_csharp_file(RiftArena *arena, const RiftSchema *schema);

#endif
