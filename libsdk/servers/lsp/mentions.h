/* Every place in a mod where one name stands, for references and for renaming. */
#ifndef RIFT_SERVERS_LSP_MENTIONS_H
#define RIFT_SERVERS_LSP_MENTIONS_H

#include "servers/lsp/names.h"

typedef struct RiftLspMention
{
	RiftSpan span;
	bool is_definition;
	/* Without it the span holds something that only stands for the name, such as the script that makes it. */
	bool is_spelt_out;
} RiftLspMention;

typedef struct RiftLspMentions
{
	RiftLspFile file;
	/* In order, and none twice. There is at least one. */
	RIFT_ARRAY(RiftLspMention) places;
} RiftLspMentions;

typedef RIFT_ARRAY(RiftLspMentions) RiftLspMentionList;

/* In the request's mod, which must be settled. */
RiftLspMentionList rift_lsp_mentions(RiftLspRequest *request, const RiftLspName *name);
/* The request's mod as it would be with `bare` in the name's place. The caller frees it. */
RiftSnapshot *rift_lsp_check_renamed(RiftLspRequest *request, RiftLspMentionList found, const RiftLspName *name,
                                     RiftStr bare);
/* The part of a mention that is spelt out which holds the name without its namespace. */
RiftSpan rift_lsp_bare_span(const RiftLspName *name, RiftSpan span);

#endif
