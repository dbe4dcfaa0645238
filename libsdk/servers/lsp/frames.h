/* Messages out of a stream of bytes: a header with `Content-Length`, an empty line, and that many bytes of JSON. */
#ifndef RIFT_SERVERS_LSP_FRAMES_H
#define RIFT_SERVERS_LSP_FRAMES_H

#include "base/buffer.h"

#include <cjson/cJSON.h>

#define RIFT_LSP_LARGEST_MESSAGE ((int64_t)256 << 20)

/* Start with `{.bytes.arena = arena}`. */
typedef struct RiftLspFrames
{
	RiftBuffer bytes;
	size_t taken;
	/* What is yet to come of a message that was refused. */
	uint64_t refused;
} RiftLspFrames;

typedef struct RiftLspMessage
{
	/* The caller deletes it. NULL for a message that cannot be read, and `fault` then says why. */
	cJSON *json;
	const char *fault;
} RiftLspMessage;

void rift_lsp_frames_add(RiftLspFrames *frames, RiftStr bytes);
/* False until one has come whole. Whatever is no header is passed over, so one bad frame costs no more than the next.
 */
bool rift_lsp_frames_take(RiftLspFrames *frames, RiftLspMessage *message);

/* A member by a path such as "textDocument.uri". These take NULL, and give NULL, empty or false for what is not there.
 */
const cJSON *rift_lsp_member(const cJSON *json, const char *path);
RiftStr rift_lsp_string(const cJSON *json, const char *path);
bool rift_lsp_is_true(const cJSON *json, const char *path);
/* Whether a member is an array with this string in it. */
bool rift_lsp_lists(const cJSON *json, const char *path, const char *word);

#define RIFT_LSP_EACH(entry, json, path) \
	for (const cJSON *(entry) = rift_lsp_first_entry(json, path); (entry); (entry) = (entry)->next)
const cJSON *rift_lsp_first_entry(const cJSON *json, const char *path);

#endif
