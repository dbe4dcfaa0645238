/* What the bases of a definition say of the node under the cursor. */
#ifndef RIFT_SERVERS_LSP_INHERITED_H
#define RIFT_SERVERS_LSP_INHERITED_H

#include "servers/lsp/request.h"
#include "servers/lsp/spot.h"

typedef struct RiftLspInheritedValue
{
	/* Its keys from that node down, with dots between. Empty for the node's own value. */
	RiftStr path, value;
	/* Where it is written, as `file:line`. */
	RiftStr origin;
} RiftLspInheritedValue;

typedef struct RiftLspInherited
{
	/* As it is written. */
	RiftStr base;
	RIFT_ARRAY(RiftLspInheritedValue) values;
	/* How many more there are. */
	size_t left_out;
} RiftLspInherited;

/* In the request's arena. It has no values if nothing is inherited there. */
RiftLspInherited rift_lsp_inherited(RiftLspRequest *request, const RiftLspTree *tree, const RiftLspSpot *spot);

#endif
