/* Where names stand in a file as it is now. The checker finds them, so that they are the ones that it checks. */
#ifndef RIFT_SERVERS_LSP_NAMES_H
#define RIFT_SERVERS_LSP_NAMES_H

#include "servers/lsp/request.h"
#include "servers/words.h"

typedef struct RiftLspName
{
	/* One of the snapshot's schema. NULL for a file. */
	const RiftNameKind *kind;
	/* With its namespace. */
	RiftStr name;
	/* Without quotes. */
	RiftSpan span;
	bool is_definition;
} RiftLspName;

typedef RIFT_ARRAY(RiftLspName) RiftLspNames;

/* In the task's arena. The file need not be one of the mod's, which gives the schema. */
RiftLspNames rift_lsp_names_in(const RiftLspMod *mod, const RiftLspFile *file, RiftTask *task);
/* The one under the request's cursor. False if there is none. */
bool rift_lsp_name_at_cursor(RiftLspRequest *request, RiftLspName *name);
/* Whether both are one name, wherever they stand. */
bool rift_lsp_is_same_name(const RiftLspName *a, const RiftLspName *b);

/* Without its namespace, if the kind has them. */
RiftStr rift_lsp_bare_name(const RiftLspName *name);
/* As the mod would write it: without the mod's own namespace. */
RiftStr rift_lsp_short_name(const RiftCheck *check, RiftStr name);
/* As rift_find_word, for a name, in full or as the mod would write it. */
bool rift_lsp_find_name(const RiftCheck *check, RiftStr text, RiftSpan within, RiftStr name, RiftSpan *found);
bool rift_lsp_contains_nocase(RiftStr text, RiftStr part);

#endif
