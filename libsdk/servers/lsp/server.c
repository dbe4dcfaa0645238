/* JSON-RPC: which function acts on a message, and its answer. */
#include "servers/lsp/request.h"

typedef enum Needs
{
	IS_NOTIFICATION = 1,
	NEEDS_FILE = 2,
	NEEDS_POSITION = 4,
	/* That the file's latest text has been checked, or that the snapshot knows of every name in the mod. */
	NEEDS_CHECKED_FILE = 8,
	NEEDS_SETTLED_MOD = 16
} Needs;

typedef struct Method
{
	const char *name;
	RiftLspHandler *handler;
	unsigned needs;
} Method;

typedef struct Batch
{
	RiftArena arena;
	RIFT_ARRAY(RiftLspMessage) messages;
	/* The ids of the requests that have been called off. */
	RiftTable cancelled;
} Batch;

static const Method methods[] = {
    {"initialize", rift_lsp_initialize, 0},
    {"initialized", rift_lsp_initialized, IS_NOTIFICATION},
    {"shutdown", rift_lsp_shutdown, 0},
    {"workspace/didChangeWorkspaceFolders", rift_lsp_folders_changed, IS_NOTIFICATION},
    {"workspace/didChangeWatchedFiles", rift_lsp_files_changed, IS_NOTIFICATION},
    {"workspace/symbol", rift_lsp_workspace_symbols, 0},
    {"textDocument/didOpen", rift_lsp_opened, IS_NOTIFICATION},
    {"textDocument/didChange", rift_lsp_changed, IS_NOTIFICATION},
    {"textDocument/didSave", rift_lsp_saved, IS_NOTIFICATION},
    {"textDocument/didClose", rift_lsp_closed, IS_NOTIFICATION},
    {"textDocument/completion", rift_lsp_completion, NEEDS_FILE | NEEDS_POSITION},
    {"textDocument/hover", rift_lsp_hover, NEEDS_FILE | NEEDS_POSITION | NEEDS_CHECKED_FILE},
    {"textDocument/definition", rift_lsp_definition, NEEDS_FILE | NEEDS_POSITION | NEEDS_SETTLED_MOD},
    {"textDocument/references", rift_lsp_references, NEEDS_FILE | NEEDS_POSITION | NEEDS_SETTLED_MOD},
    {"textDocument/prepareRename", rift_lsp_prepare_rename, NEEDS_FILE | NEEDS_POSITION | NEEDS_SETTLED_MOD},
    {"textDocument/rename", rift_lsp_rename, NEEDS_FILE | NEEDS_POSITION | NEEDS_SETTLED_MOD},
    {"textDocument/codeAction", rift_lsp_code_actions, NEEDS_FILE | NEEDS_CHECKED_FILE},
    {"textDocument/documentSymbol", rift_lsp_document_symbols, NEEDS_FILE},
    {"textDocument/formatting", rift_lsp_formatting, NEEDS_FILE},
};

void rift_lsp_send(const RiftLspServer *server, RiftStr members)
{
	static const char start[] = "{\"jsonrpc\":\"2.0\",";
	RiftArena scratch = {0};
	RiftBuffer out = {.arena = &scratch};
	rift_append_format(&out, "Content-Length: %zu\r\n\r\n%s", strlen(start) + members.size + 1, start);
	rift_append_str(&out, members);
	rift_append_char(&out, '}');
	server->options.write(server->options.context, rift_buffer_text(&out));
	rift_arena_free(&scratch);
}

void rift_lsp_fail(RiftLspRequest *request, RiftLspError error, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	RiftStr message = rift_format_list(request->arena, format, arguments);
	va_end(arguments);
	request->error = error;
	request->out.size = 0;
	rift_append_str(&request->out, message);
}

/* As JSON. */
static RiftStr id_of(RiftArena *arena, const cJSON *holder)
{
	const cJSON *id = rift_lsp_member(holder, "id");
	RiftBuffer out = {.arena = arena};
	if (cJSON_IsString(id))
		rift_append_json_string(&out, rift_str(id->valuestring));
	else if (cJSON_IsNumber(id) && id->valuedouble > -0x1p53 && id->valuedouble < 0x1p53)
		rift_append_integer(&out, (int64_t)id->valuedouble);
	else
		rift_append(&out, "null");
	return rift_buffer_text(&out);
}

static void respond(RiftLspRequest *request, RiftStr id)
{
	RiftBuffer out = {.arena = request->arena};
	RiftStr result = rift_buffer_text(&request->out);
	rift_append_format(&out, "\"id\":%s,", id.data);
	if (request->error)
	{
		rift_append_format(&out, "\"error\":{\"code\":%d", (int)request->error);
		rift_append_json_after(&out, ",\"message\":", result);
		rift_append_char(&out, '}');
	}
	else
	{
		rift_append(&out, "\"result\":");
		rift_append_str(&out, result.size ? result : RIFT_STR("null"));
	}
	rift_lsp_send(request->server, rift_buffer_text(&out));
}

/* NULL if there is none. */
static const Method *find_method(RiftStr name, bool is_notification)
{
	for (const Method *method = methods; method < methods + RIFT_COUNT(methods); method++)
		if (rift_str_is(name, method->name) && (method->needs == IS_NOTIFICATION) == is_notification)
			return method;
	return NULL;
}

static void run_request(RiftLspRequest *request, const Method *method)
{
	RiftStr uri = rift_lsp_string(request->params, "textDocument.uri");
	RiftLspPosition position = {0};
	if ((method->needs & NEEDS_FILE && !uri.size) ||
	    (method->needs & NEEDS_POSITION && !rift_lsp_read_position(request->params, "position", &position)))
	{
		rift_lsp_fail(request, RIFT_LSP_INVALID_PARAMS, "the request lacks its document or position");
		return;
	}
	rift_lsp_catch_up(request->server);
	if (method->needs & NEEDS_FILE && !rift_lsp_file_at_uri(request->arena, request->server, uri, &request->file))
		return;
	const RiftLspDocument *document = request->file.document;
	bool is_behind = document && document->checked_edit != document->edit;
	if (method->needs & NEEDS_SETTLED_MOD || (method->needs & NEEDS_CHECKED_FILE && is_behind))
		rift_lsp_settle(request->server, request->file.mod);
	request->offset = rift_lsp_offset(&request->file.text, position);
	method->handler(request);
}

static void take_request(RiftLspRequest *request, RiftStr name, bool is_cancelled)
{
	RiftLspPhase phase = request->server->phase;
	const Method *method = find_method(name, false);
	bool is_first = rift_str_is(name, "initialize");
	if (!name.size)
		rift_lsp_fail(request, RIFT_LSP_INVALID_REQUEST, "the message names no method");
	else if (phase == RIFT_LSP_UNINITIALIZED && !is_first)
		rift_lsp_fail(request, RIFT_LSP_NOT_INITIALIZED, "`initialize` must come first");
	else if (phase == RIFT_LSP_SHUT_DOWN || (phase == RIFT_LSP_RUNNING && is_first))
		rift_lsp_fail(request, RIFT_LSP_INVALID_REQUEST, "it is too late for `%s`", name.data);
	else if (!method)
		rift_lsp_fail(request, RIFT_LSP_METHOD_NOT_FOUND, "there is no method `%s`", name.data);
	else if (is_cancelled)
		rift_lsp_fail(request, RIFT_LSP_CANCELLED, "the request was cancelled");
	else
		run_request(request, method);
}

static void take_notification(RiftLspRequest *request, RiftStr name)
{
	const Method *method = find_method(name, true);
	if (rift_str_is(name, "exit"))
		request->server->has_exited = true;
	else if (method && request->server->phase == RIFT_LSP_RUNNING)
		method->handler(request);
}

static void take_message(RiftLspServer *server, const Batch *batch, RiftLspMessage message)
{
	RiftLspRequest request = {.server = server, .params = rift_lsp_member(message.json, "params"), .task.jobs = 1};
	request.out.arena = request.arena = &request.task.arena;
	RiftStr name = rift_lsp_string(message.json, "method"), id = id_of(request.arena, message.json);
	bool is_notification = name.size && !rift_lsp_member(message.json, "id");
	bool is_response =
	    !name.size && (rift_lsp_member(message.json, "result") || rift_lsp_member(message.json, "error"));
	if (!message.json)
		rift_lsp_fail(&request, RIFT_LSP_PARSE_ERROR, "%s", message.fault);
	else if (is_notification)
		take_notification(&request, name);
	else if (!is_response)
		take_request(&request, name, rift_table_get(&batch->cancelled, id) != RIFT_NONE);
	if (!is_notification && !is_response)
		respond(&request, id);
	rift_task_free(&request.task);
}

static void take_messages(RiftLspServer *server)
{
	Batch batch = {0};
	for (RiftLspMessage message; rift_lsp_frames_take(&server->frames, &message);)
	{
		RIFT_PUSH(&batch.arena, &batch.messages, message);
		if (rift_str_is(rift_lsp_string(message.json, "method"), "$/cancelRequest"))
			rift_table_add(&batch.arena, &batch.cancelled, id_of(&batch.arena, rift_lsp_member(message.json, "params")),
			               0);
	}
	for (size_t i = 0; i < batch.messages.count; i++)
	{
		if (!server->has_exited)
			take_message(server, &batch, batch.messages.items[i]);
		cJSON_Delete(batch.messages.items[i].json);
	}
	rift_arena_free(&batch.arena);
}

RiftLspServer *rift_lsp_start(const RiftLspOptions *options)
{
	RiftArena own = {0};
	RiftLspServer *server = RIFT_NEW(&own, RiftLspServer, 1);
	*server = (RiftLspServer){.arena = own, .options = *options, .frames.bytes.arena = &server->arena};
	return server;
}

void rift_lsp_feed(RiftLspServer *server, RiftStr bytes)
{
	rift_lsp_frames_add(&server->frames, bytes);
}

bool rift_lsp_work(RiftLspServer *server, double *seconds)
{
	take_messages(server);
	*seconds = server->phase == RIFT_LSP_RUNNING && !server->has_exited ? rift_lsp_tend(server) : -1;
	return !server->has_exited;
}

static void write_nothing(void *context, RiftStr bytes)
{
	(void)context, (void)bytes;
}

bool rift_lsp_end(RiftLspServer *server)
{
	bool was_shut_down = server->phase == RIFT_LSP_SHUT_DOWN;
	server->options.write = write_nothing;
	while (server->folders.count)
		rift_lsp_free_folder(server->folders.items[--server->folders.count]);
	while (server->documents.count)
		rift_lsp_free_document(server->documents.items[--server->documents.count]);
	rift_lsp_assign_mods(server);
	RiftArena own = server->arena;
	rift_arena_free(&own);
	return was_shut_down;
}
