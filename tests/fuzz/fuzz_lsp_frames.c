/* The stream of messages, which must read the same in one piece as in many, and the URIs and positions in them. */
#include "base/table.h"
#include "servers/lsp/text.h"
#include "servers/lsp/uri.h"

#include <stdlib.h>

static void require(bool is_so)
{
	if (!is_so)
		abort();
}

static void check_uri(RiftArena *arena, RiftStr uri)
{
	RiftStr path = rift_uri_path(arena, uri), folder = path;
	if (!path.size)
		return;
	require(rift_is_same_path(path, path));
	while (rift_path_climb(&folder))
		require(rift_path_below(folder, path, &(RiftStr){0}));
	rift_uri_of_path(arena, path, rift_uri_escapes_drive(uri));
}

static void check_range(RiftArena *arena, const cJSON *json)
{
	RiftLspText text = rift_lsp_text(arena, rift_lsp_string(json, "text"), RIFT_LSP_UTF16);
	RiftSpan span;
	if (rift_lsp_read_range(&text, json, "range", &span))
		require(rift_span_end(span) <= text.text.size);
}

static uint64_t read_in_pieces(RiftStr bytes, size_t piece)
{
	RiftArena arena = {0};
	RiftLspFrames frames = {.bytes.arena = &arena};
	uint64_t hash = 0;
	for (size_t at = 0; at < bytes.size; at += piece)
	{
		rift_lsp_frames_add(&frames, rift_str_slice(bytes, at, at + piece));
		for (RiftLspMessage message; rift_lsp_frames_take(&frames, &message); cJSON_Delete(message.json))
		{
			RiftStr text = message.json ? rift_lsp_string(message.json, "text") : rift_str(message.fault);
			hash = rift_hash(text.data, text.size, hash + 1);
			check_uri(&arena, rift_lsp_string(message.json, "uri"));
			check_range(&arena, message.json);
		}
	}
	rift_arena_free(&arena);
	return hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	RiftStr bytes = {(const char *)data, size};
	require(read_in_pieces(bytes, size) == read_in_pieces(bytes, 1 + size % 7));
	return 0;
}
