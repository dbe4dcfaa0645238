/* A schema while it is being read: load.c gathers the files, declare.c and types.c read them, and link.c finishes. */
#ifndef RIFT_SCHEMA_DRAFT_H
#define RIFT_SCHEMA_DRAFT_H

#include "schema/schema.h"

typedef struct RiftTypeWord
{
	const char *word;
	RiftType type;
	uint8_t part_count;
} RiftTypeWord;

#define RIFT_TYPE_WORD_COUNT 17
extern const RiftTypeWord rift_type_words[RIFT_TYPE_WORD_COUNT];

/* A name in a schema file that can be looked up only once all are read. */
typedef struct RiftMention
{
	RiftDoc *doc;
	RiftToken name;
} RiftMention;

typedef struct RiftBlockDraft
{
	RiftBlock block;
	RIFT_ARRAY(RiftMention) likes;
	RiftMention key, abstract;
	bool is_being_linked, is_linked;
} RiftBlockDraft;

typedef struct RiftSchemaDraft
{
	RiftSchema *schema;
	RiftArena *arena;
	RiftTask *task;
	/* The file being read. */
	RiftDoc *doc;
	bool has_failed;
	/* These are the schema's own, in the same order, but can be changed. */
	RIFT_ARRAY(RiftBlockDraft *) blocks;
	RIFT_ARRAY(RiftEnum *) enums;
	RIFT_ARRAY(RiftNameKind *) name_kinds;
	RIFT_ARRAY(RiftFileType *) file_types;
	RiftTable enum_indices, name_kind_indices, file_type_indices;
} RiftSchemaDraft;

typedef RIFT_ARRAY(RiftDoc *) RiftDocList;

void rift_unfold_settings(RiftArena *arena, RiftDoc *doc, RiftNode *parent);
/* NULL after reporting. */
const RiftSchema *rift_schema_from_docs(const RiftDocList *docs, RiftTask *task);

RiftDiagnostic *rift_draft_fault(RiftSchemaDraft *draft, RiftSpan span, const char *format, ...) RIFT_PRINTF(3, 4);
/* Each finds what has this name, or adds it. */
RiftBlockDraft *rift_draft_block(RiftSchemaDraft *draft, RiftStr name);
RiftEnum *rift_draft_enum(RiftSchemaDraft *draft, RiftStr name);

void rift_draft_read_flag(const RiftNode *node, const char *key, bool *flag);
void rift_draft_read_text(const RiftNode *node, const char *key, RiftStr *text);
void rift_draft_read_enum(RiftSchemaDraft *draft, RiftEnum *enumeration, const RiftNode *node);
void rift_draft_read_block(RiftSchemaDraft *draft, RiftBlockDraft *declared, const RiftNode *node);
/* `owner` and the field's name together name whatever the field declares in place. */
void rift_draft_read_field(RiftSchemaDraft *draft, RiftField *field, RiftStr owner, const RiftNode *node);
/* Readies rift_block_field, once the fields no longer move. */
void rift_index_fields(RiftArena *arena, RiftBlock *block);
void rift_draft_link(RiftSchemaDraft *draft);

#endif
