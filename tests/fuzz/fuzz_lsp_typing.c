/* Every feature in a half-typed text. The first byte picks the file and game, and a `@` is the cursor. */
#include "base/utf8.h"
#include "servers/lsp/server.h"
#include "servers/lsp/text.h"

#include <stdlib.h>

static const struct
{
	const char *game, *file;
} kinds[] = {{"sandbox", "a.ent"},
             {"sandbox", "a.json"},
             {"sandbox", "a.xml"},
             {"riftbreaker", "a.ent"},
             {"riftbreaker", "a.material"}};

static const char *const methods[] = {"completion", "hover",          "definition", "rename",
                                      "codeAction", "documentSymbol", "formatting"};

static void require_json(void *context, RiftStr bytes)
{
	RiftLspFrames *frames = context;
	RiftLspMessage message;
	rift_lsp_frames_add(frames, bytes);
	if (rift_utf8_valid_size(bytes) != bytes.size || !rift_lsp_frames_take(frames, &message) || !message.json)
		abort();
	cJSON_Delete(message.json);
}

static void send_message(RiftLspServer *server, RiftArena *arena, RiftStr json)
{
	rift_lsp_feed(server, rift_format(arena, "Content-Length: %zu\r\n\r\n", json.size));
	rift_lsp_feed(server, json);
}

static void open_file(RiftLspServer *server, RiftArena *arena, const char *file, RiftStr text)
{
	RiftBuffer out = {.arena = arena};
	rift_append_format(
	    &out, "{\"method\":\"textDocument/didOpen\",\"params\":{\"textDocument\":{\"uri\":\"file:///q:/m/%s\"", file);
	rift_append_json_after(&out, ",\"text\":", text);
	rift_append(&out, "}}}");
	send_message(server, arena, rift_buffer_text(&out));
}

static void ask_everything(RiftLspServer *server, RiftArena *arena, const char *file, RiftLspPosition cursor)
{
	RiftStr at = rift_format(arena, "{\"line\":%zu,\"character\":%zu}", cursor.line, cursor.character);
	for (size_t i = 0; i < RIFT_COUNT(methods); i++)
		send_message(
		    server, arena,
		    rift_format(
		        arena,
		        "{\"id\":1,\"method\":\"textDocument/%s\",\"params\":{\"textDocument\":{\"uri\":\"file:///q:/m/%s\"},"
		        "\"position\":%s,\"range\":{\"start\":%s,\"end\":%s},\"newName\":\"b\"}}",
		        methods[i], file, at.data, at.data, at.data));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (!size)
		return 0;
	RiftArena arena = {0};
	size_t kind = data[0] % RIFT_COUNT(kinds);
	RiftStr marked = {(const char *)data + 1, size - 1},
	        before = rift_str_slice(marked, 0, rift_str_find(marked, RIFT_STR("@")));
	RiftBuffer typed = {.arena = &arena};
	rift_append_str(&typed, before);
	rift_append_str(&typed, rift_str_slice(marked, before.size + 1, SIZE_MAX));
	RiftLspText text = rift_lsp_text(&arena, rift_buffer_text(&typed), RIFT_LSP_UTF16);

	RiftLspFrames answers = {.bytes.arena = &arena};
	RiftLspServer *server =
	    rift_lsp_start(&(RiftLspOptions){kinds[kind].game, .jobs = 1, .write = require_json, .context = &answers});
	send_message(server, &arena,
	             RIFT_STR("{\"id\":0,\"method\":\"initialize\",\"params\":{\"rootUri\":\"file:///q:/m\","
	                      "\"capabilities\":{\"textDocument\":{\"codeAction\":{\"codeActionLiteralSupport\":{}}}}}}"));
	send_message(server, &arena, RIFT_STR("{\"method\":\"initialized\"}"));
	open_file(server, &arena, kinds[kind].file, text.text);
	ask_everything(server, &arena, kinds[kind].file, rift_lsp_position(&text, before.size));
	rift_lsp_work(server, &(double){0});
	rift_lsp_end(server);
	rift_arena_free(&arena);
	return 0;
}
