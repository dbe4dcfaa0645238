/* Reading the values of a block that rift_validate has passed. */
#ifndef RIFT_SCHEMA_FIELDS_H
#define RIFT_SCHEMA_FIELDS_H

#include "schema/schema.h"

typedef struct RiftFields
{
	const RiftBlock *block;
	RiftDoc *doc;
	const RiftNode *node;
	RiftArena *arena;
} RiftFields;

/* Of a child that is a block. */
RiftFields rift_fields_within(RiftFields fields, const RiftNode *child);

static inline bool rift_fields_have(RiftFields fields, const char *key)
{
	return rift_child(fields.node, key) != NULL;
}

/* Both give the schema's default for a field that is left out. With none, the second gives zeros. */
RiftValues rift_fields_list(RiftFields fields, const char *key);
RiftValue rift_fields_value(RiftFields fields, const char *key);

/* Of the field's value, or of the block's key if it is left out. */
RiftPlace rift_fields_place(RiftFields fields, const char *key);
RiftPlace rift_fields_place_of(RiftFields fields, RiftSpan span);

typedef RIFT_ARRAY(RiftTokens) RiftWordRows;

/* A list of texts as rows of words, which spaces or commas separate. Each word has its own span. */
RiftWordRows rift_fields_rows(RiftFields fields, const char *key);

#endif
