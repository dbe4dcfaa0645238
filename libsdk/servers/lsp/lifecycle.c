/* Starting and ending, and news of the editor's folders and of files on disk. */
#include "base/version.h"
#include "servers/lsp/request.h"
#include "servers/lsp/uri.h"
#include "vfs/folder.h"

enum
{
	FILE_CHANGED = 2
};

static const char *const unit_names[] = {
    [RIFT_LSP_UTF16] = "utf-16", [RIFT_LSP_UTF8] = "utf-8", [RIFT_LSP_UTF32] = "utf-32"};

/* The client lists them from the one that it likes best. */
static RiftLspUnit choose_unit(const cJSON *capabilities)
{
	RIFT_LSP_EACH (offered, capabilities, "general.positionEncodings")
		for (size_t unit = 0; unit < RIFT_COUNT(unit_names); unit++)
			if (rift_str_is(rift_str(cJSON_GetStringValue(offered)), unit_names[unit]))
				return (RiftLspUnit)unit;
	return RIFT_LSP_UTF16;
}

static RiftLspClient read_client(const cJSON *capabilities)
{
	const cJSON *text = rift_lsp_member(capabilities, "textDocument");
	return (RiftLspClient){
	    .unit = choose_unit(capabilities),
	    .knows_later_kinds = rift_lsp_member(text, "completion.completionItemKind.valueSet") != NULL,
	    .takes_code_actions = rift_lsp_member(text, "codeAction.codeActionLiteralSupport") != NULL,
	    .prepares_renames = rift_lsp_is_true(text, "rename.prepareSupport"),
	    .has_snippets = rift_lsp_is_true(text, "completion.completionItem.snippetSupport"),
	    .has_markdown_hovers = rift_lsp_lists(text, "hover.contentFormat", "markdown"),
	    .has_symbol_trees = rift_lsp_is_true(text, "documentSymbol.hierarchicalDocumentSymbolSupport"),
	    .watches_files = rift_lsp_is_true(capabilities, "workspace.didChangeWatchedFiles.dynamicRegistration")};
}

static void write_capabilities(RiftBuffer *out, RiftLspClient client)
{
	rift_append_format(out,
	                   "{\"serverInfo\":{\"name\":\"riftmod\",\"version\":\"" RIFT_VERSION "\"},\"capabilities\":{"
	                   "\"positionEncoding\":\"%s\","
	                   "\"textDocumentSync\":{\"openClose\":true,\"change\":2,\"save\":true},"
	                   "\"completionProvider\":{\"triggerCharacters\":[\"\\\"\",\"<\",\"/\",\":\",\"|\"]},"
	                   "\"hoverProvider\":true,\"definitionProvider\":true,\"referencesProvider\":true,"
	                   "\"renameProvider\":%s,"
	                   "\"codeActionProvider\":%s,\"documentFormattingProvider\":true,"
	                   "\"documentSymbolProvider\":true,\"workspaceSymbolProvider\":true,"
	                   "\"workspace\":{\"workspaceFolders\":{\"supported\":true,\"changeNotifications\":true}}}}",
	                   unit_names[client.unit], client.prepares_renames ? "{\"prepareProvider\":true}" : "true",
	                   client.takes_code_actions ? "{\"codeActionKinds\":[\"quickfix\",\"source.fixAll\"]}" : "false");
}

void rift_lsp_initialize(RiftLspRequest *request)
{
	RiftLspServer *server = request->server;
	server->client = read_client(rift_lsp_member(request->params, "capabilities"));
	server->phase = RIFT_LSP_RUNNING;
	RIFT_LSP_EACH (folder, request->params, "workspaceFolders")
		rift_lsp_add_folder(server, rift_lsp_string(folder, "uri"));
	if (!server->folders.count)
		rift_lsp_add_folder(server, rift_lsp_string(request->params, "rootUri"));
	write_capabilities(&request->out, server->client);
}

/* Any file may be one that a mod names. */
void rift_lsp_initialized(RiftLspRequest *request)
{
	request->server->needs_survey = true;
	if (request->server->client.watches_files)
		rift_lsp_send(
		    request->server,
		    RIFT_STR("\"id\":\"watch\",\"method\":\"client/registerCapability\",\"params\":{\"registrations\":[{"
		             "\"id\":\"watch\",\"method\":\"workspace/didChangeWatchedFiles\","
		             "\"registerOptions\":{\"watchers\":[{\"globPattern\":\"**/*\"}]}}]}"));
}

void rift_lsp_shutdown(RiftLspRequest *request)
{
	request->server->phase = RIFT_LSP_SHUT_DOWN;
}

void rift_lsp_folders_changed(RiftLspRequest *request)
{
	RIFT_LSP_EACH (folder, request->params, "event.removed")
		rift_lsp_remove_folder(request->server, rift_lsp_string(folder, "uri"));
	RIFT_LSP_EACH (folder, request->params, "event.added")
		rift_lsp_add_folder(request->server, rift_lsp_string(folder, "uri"));
	request->server->needs_survey = true;
}

/* Git and builds write much that no check reads. */
static bool is_passed_over(RiftStr name)
{
	for (size_t end = 1; end <= name.size; end++)
		if ((end == name.size || name.data[end] == '/') && rift_folder_is_passed_over(rift_str_slice(name, 0, end)))
			return true;
	return false;
}

void rift_lsp_files_changed(RiftLspRequest *request)
{
	RiftLspServer *server = request->server;
	RIFT_LSP_EACH (change, request->params, "changes")
	{
		RiftStr path = rift_uri_path(request->arena, rift_lsp_string(change, "uri")), name;
		RiftLspMod *mod = rift_lsp_mod_of(server, path, &name);
		if (mod && is_passed_over(name))
			continue;
		const cJSON *type = rift_lsp_member(change, "type");
		server->needs_survey |= !cJSON_IsNumber(type) || type->valueint != FILE_CHANGED;
		rift_lsp_note_disk_change(server, mod);
	}
}
