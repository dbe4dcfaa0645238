/* One message on its way through the server, and the functions that act on each kind. */
#ifndef RIFT_SERVERS_LSP_REQUEST_H
#define RIFT_SERVERS_LSP_REQUEST_H

#include "servers/lsp/files.h"

typedef enum RiftLspError
{
	RIFT_LSP_NO_ERROR,
	RIFT_LSP_PARSE_ERROR = -32700,
	RIFT_LSP_INVALID_REQUEST = -32600,
	RIFT_LSP_METHOD_NOT_FOUND = -32601,
	RIFT_LSP_INVALID_PARAMS = -32602,
	RIFT_LSP_NOT_INITIALIZED = -32002,
	RIFT_LSP_CANCELLED = -32800,
	RIFT_LSP_FAILED = -32803
} RiftLspError;

typedef struct RiftLspRequest
{
	RiftLspServer *server;
	const cJSON *params;
	/* For stages that report. Nobody hears them. `arena` is its own. */
	RiftTask task;
	RiftArena *arena;
	/* What `textDocument` and `position` name, for the methods that have them. */
	RiftLspFile file;
	size_t offset;

	/* The result as JSON, where nothing is null. After an error it is the message. */
	RiftBuffer out;
	RiftLspError error;
} RiftLspRequest;

void rift_lsp_fail(RiftLspRequest *request, RiftLspError error, const char *format, ...) RIFT_PRINTF(3, 4);

typedef void RiftLspHandler(RiftLspRequest *request);

/* lifecycle.c */
RiftLspHandler rift_lsp_initialize, rift_lsp_initialized, rift_lsp_shutdown;
RiftLspHandler rift_lsp_folders_changed, rift_lsp_files_changed;
/* documents.c */
RiftLspHandler rift_lsp_opened, rift_lsp_changed, rift_lsp_saved, rift_lsp_closed;
/* The features, each in a file of its name. */
RiftLspHandler rift_lsp_completion, rift_lsp_hover, rift_lsp_definition, rift_lsp_references;
RiftLspHandler rift_lsp_prepare_rename, rift_lsp_rename, rift_lsp_code_actions, rift_lsp_formatting;
RiftLspHandler rift_lsp_document_symbols, rift_lsp_workspace_symbols;

#endif
