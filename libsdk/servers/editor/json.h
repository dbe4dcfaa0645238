/* The JSON that the page sends and gets. */
#ifndef RIFT_SERVERS_EDITOR_JSON_H
#define RIFT_SERVERS_EDITOR_JSON_H

#include "base/buffer.h"
#include "servers/editor/outline.h"

#include <cjson/cJSON.h>

/* Each writes a member, or with a NULL name an entry of an array, and the comma that it needs. */
void rift_reply_open(RiftBuffer *out, const char *name, char bracket);
void rift_reply_text(RiftBuffer *out, const char *name, RiftStr text);
void rift_reply_count(RiftBuffer *out, const char *name, uint64_t count);
void rift_reply_number(RiftBuffer *out, const char *name, double number);
void rift_reply_texts(RiftBuffer *out, const char *name, RiftStrList texts);
/* Writes nothing if it is not set. */
void rift_reply_flag(RiftBuffer *out, const char *name, bool is_set);
/* Keys and indices in turn: `["Slot", 1, "name", 0]`. */
void rift_reply_path(RiftBuffer *out, const char *name, const RiftPart *part);
/* Leaves the object open. */
void rift_reply_problem(RiftBuffer *out, const RiftDiagnostic *diagnostic);

/* Empty, or `otherwise`, if the member is missing or of another type. */
RiftStr rift_request_text(const cJSON *request, const char *name);
size_t rift_request_count(const cJSON *request, const char *name, size_t otherwise);
/* The part at the request's `path`. NULL if there is none. */
const RiftPart *rift_request_part(const cJSON *request, const RiftOutlined *item);

#endif
