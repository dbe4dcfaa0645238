#include "export/bulk.h"

#include "schema/wording.h"

#define MOST_MIB 32
#define MOST_BYTES ((uint64_t)MOST_MIB << 20)
/* What stands around a field's own texts, and around a word. */
#define BYTES_OF_A_FIELD 128
#define BYTES_OF_A_WORD 4

static uint64_t size_of_words(RiftStrList words)
{
	uint64_t size = 0;
	for (size_t i = 0; i < words.count; i++)
		size += BYTES_OF_A_WORD + words.items[i].size;
	return size;
}

static uint64_t size_of_field(const RiftField *field)
{
	uint64_t size = BYTES_OF_A_FIELD + field->name.size + rift_field_doc(field).size + field->separators.size;
	for (size_t i = 0; i < field->defaults.count; i++)
		size += BYTES_OF_A_WORD + field->defaults.items[i].text.size;
	size += field->enumeration ? field->enumeration->name.size + size_of_words(field->enumeration->words) : 0;
	size += field->file_type ? field->file_type->name.size + size_of_words(field->file_type->extensions) : 0;
	return size + (field->name_kind ? field->name_kind->name.size : 0) + (field->block ? field->block->name.size : 0);
}

/* Each stops counting at the limit. A field's classes are spelled out with it, but not their own. */
static void count_block(const RiftBlock *block, bool with_classes, uint64_t *size);

static void count_field(const RiftField *field, bool with_classes, uint64_t *size)
{
	*size += field ? size_of_field(field) : 0;
	for (size_t i = 0; field && with_classes && i < field->classes.count && *size <= MOST_BYTES; i++)
		count_block(field->classes.items[i], false, size);
}

static void count_block(const RiftBlock *block, bool with_classes, uint64_t *size)
{
	*size += BYTES_OF_A_FIELD + block->name.size * (block->fields.count + 1);
	for (size_t i = 0; i < block->fields.count && *size <= MOST_BYTES; i++)
		count_field(&block->fields.items[i], with_classes, size);
	count_field(block->label, with_classes, size);
	count_field(block->keys, with_classes, size);
	count_field(block->entries, with_classes, size);
}

bool rift_may_spell_out(const RiftSchema *schema, RiftTask *task)
{
	uint64_t size = schema->game.size * (uint64_t)schema->blocks.count;
	for (size_t i = 0; i < schema->blocks.count && size <= MOST_BYTES; i++)
		count_block(schema->blocks.items[i], true, &size);
	if (size > MOST_BYTES)
		rift_report(task, RIFT_DIAG_OVER_LIMIT, (RiftPlace){.file = schema->game},
		            "with every field of every block spelled out, this game's schema is more than %d MiB", MOST_MIB);
	return size <= MOST_BYTES;
}
