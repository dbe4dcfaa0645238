/* A schema for other programs: source code with which a game reads its definitions, and schemas for editors. */
#ifndef RIFT_EXPORT_EXPORT_H
#define RIFT_EXPORT_EXPORT_H

#include "base/buffer.h"
#include "schema/schema.h"

#define RIFT_EXPORT_NOTICE "Written by `riftmod schema export`. Change the schema, not this file."
/* The JSON Schema of riftmod.json. */
#define RIFT_PROJECT_EXPORT "riftmod.schema.json"

/* Each appends one whole file to `out`. */
void rift_export_c(const RiftSchema *schema, RiftBuffer *out);
void rift_export_csharp(const RiftSchema *schema, RiftBuffer *out);
void rift_export_json_schema(const RiftSchema *schema, RiftBuffer *out);
void rift_export_xsd(const RiftSchema *schema, RiftBuffer *out);

/* `frontier.h`, `Frontier.cs`, `frontier.schema.json` and `frontier.xsd`. */
RiftStr rift_export_c_file(RiftArena *arena, const RiftSchema *schema);
RiftStr rift_export_csharp_file(RiftArena *arena, const RiftSchema *schema);
RiftStr rift_export_json_schema_file(RiftArena *arena, const RiftSchema *schema);
RiftStr rift_export_xsd_file(RiftArena *arena, const RiftSchema *schema);

#endif
