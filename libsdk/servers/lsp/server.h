/* A language server (LSP 3.17). It is handed the client's bytes and hands back its own, so it knows no stream. */
#ifndef RIFT_SERVERS_LSP_SERVER_H
#define RIFT_SERVERS_LSP_SERVER_H

#include "base/str.h"

typedef struct RiftLspOptions
{
	/* As `riftmod check` takes them. Either may be NULL. */
	const char *game, *packs;
	size_t jobs;
	/* Gets each message whole, with its header. */
	void (*write)(void *context, RiftStr bytes);
	void *context;
} RiftLspOptions;

typedef struct RiftLspServer RiftLspServer;

RiftLspServer *rift_lsp_start(const RiftLspOptions *options);
/* Feed it all that has come before it works: a request can then be cancelled, and many changes cost one check. */
void rift_lsp_feed(RiftLspServer *server, RiftStr bytes);
/*
 * Acts on the messages that have come whole, and does what has fallen due. `seconds` is how long it may be left alone
 * if nothing comes, and negative for ever. False once the client has said `exit`.
 */
bool rift_lsp_work(RiftLspServer *server, double *seconds);
/* Whether the client had asked it to shut down. */
bool rift_lsp_end(RiftLspServer *server);

#endif
