/* What may stand at the cursor, whatever the syntax. completion.c says how each is written. */
#ifndef RIFT_SERVERS_LSP_CANDIDATES_H
#define RIFT_SERVERS_LSP_CANDIDATES_H

#include "servers/lsp/request.h"
#include "servers/lsp/spot.h"

/* The protocol's CompletionItemKind. */
typedef enum RiftLspCandidateKind
{
	RIFT_LSP_ACTION = 3,
	RIFT_LSP_FIELD = 5,
	RIFT_LSP_COMPONENT = 7,
	RIFT_LSP_CONSTANT = 12,
	RIFT_LSP_FILE = 17,
	RIFT_LSP_NAME = 18,
	RIFT_LSP_WORD = 20,
	RIFT_LSP_EVENT = 23
} RiftLspCandidateKind;

typedef struct RiftLspCandidate
{
	RiftStr label;
	RiftLspCandidateKind kind;
	RiftStr detail, doc;
	/* For a key. */
	const RiftField *field;
} RiftLspCandidate;

/* Start with the first three members. */
typedef struct RiftLspCandidates
{
	RiftLspRequest *request;
	const RiftLspTree *tree;
	/* Of names and files there may be tens of thousands, so only those that hold this are kept. */
	RiftStr typed;
	RIFT_ARRAY(RiftLspCandidate) list;
	RiftTable labels;
	/* Other letters would give other candidates. */
	bool is_incomplete;
} RiftLspCandidates;

/* The fields that a block does not have yet, apart from the node `typed`. */
void rift_lsp_offer_keys(RiftLspCandidates *candidates, const RiftLspLevel *block, const RiftNode *typed,
                         bool takes_blocks);
void rift_lsp_offer_values(RiftLspCandidates *candidates, const RiftLspSpot *spot);

#endif
