#include "schema/schema.h"

#include "schema/draft.h"

const RiftBlock *rift_schema_block(const RiftSchema *schema, RiftStr name)
{
	size_t index = rift_table_get(&schema->block_indices, name);
	return index == RIFT_NONE ? NULL : schema->blocks.items[index];
}

const RiftNameKind *rift_schema_name_kind(const RiftSchema *schema, RiftStr name)
{
	for (size_t i = 0; i < schema->name_kinds.count; i++)
		if (rift_str_equal(schema->name_kinds.items[i]->name, name))
			return schema->name_kinds.items[i];
	return NULL;
}

/* The part after the last `*` must end the path, and each part before it must follow the one before. */
static bool has_ending(RiftStr path, RiftStr ending)
{
	for (RiftStr part; rift_str_split(&ending, '*', &part);)
	{
		if (!ending.data)
			return rift_str_ends_with_nocase(path, part);
		while (path.size && !rift_str_starts_with_nocase(path, part))
			path = rift_str_slice(path, 1, path.size);
		path = rift_str_slice(path, part.size, path.size);
	}
	return false;
}

const RiftBlock *rift_schema_top(const RiftSchema *schema, RiftStr path)
{
	const RiftBlock *top = NULL;
	size_t longest = 0;
	for (size_t i = 0; i < schema->tops.count; i++)
	{
		const RiftStrList *endings = &schema->tops.items[i]->file_endings;
		for (size_t j = 0; j < endings->count; j++)
			if (endings->items[j].size >= longest && has_ending(path, endings->items[j]))
			{
				top = schema->tops.items[i];
				longest = endings->items[j].size;
			}
	}
	return top;
}

const RiftBlock *rift_blocks_find(const RiftBlockList *blocks, RiftStr name)
{
	for (size_t i = 0; i < blocks->count; i++)
		if (rift_str_equal(blocks->items[i]->name, name))
			return blocks->items[i];
	return NULL;
}

const RiftTypeWord rift_type_words[RIFT_TYPE_WORD_COUNT] = {
    {"any", RIFT_TYPE_ANY, 0},        {"text", RIFT_TYPE_TEXT, 0},       {"integer", RIFT_TYPE_INTEGER, 0},
    {"number", RIFT_TYPE_NUMBER, 0},  {"boolean", RIFT_TYPE_BOOLEAN, 0}, {"duration", RIFT_TYPE_DURATION, 0},
    {"date", RIFT_TYPE_DATE, 0},      {"vector2", RIFT_TYPE_VECTOR, 2},  {"vector3", RIFT_TYPE_VECTOR, 3},
    {"vector4", RIFT_TYPE_VECTOR, 4}, {"colour", RIFT_TYPE_COLOUR, 0},   {"color", RIFT_TYPE_COLOUR, 0},
    {"flags", RIFT_TYPE_FLAGS, 0},    {"id", RIFT_TYPE_ID, 0},           {"ref", RIFT_TYPE_REFERENCE, 0},
    {"base", RIFT_TYPE_REFERENCE, 0}, {"file", RIFT_TYPE_FILE, 0},
};

static const char *type_word(const RiftField *field)
{
	for (size_t i = 0; i < RIFT_TYPE_WORD_COUNT; i++)
		if (rift_type_words[i].type == field->type && rift_type_words[i].part_count == field->part_count)
			return field->is_base ? "base" : rift_type_words[i].word;
	return "";
}

RiftStr rift_field_type_text(RiftArena *arena, const RiftField *field)
{
	const char *word = type_word(field);
	RiftStr name = field->enumeration ? field->enumeration->name
	               : field->name_kind ? field->name_kind->name
	               : field->file_type ? field->file_type->name
	               : field->block     ? field->block->name
	                                  : RIFT_STR("");
	return rift_format(arena, "%s%s%s%.*s", field->is_list ? "list " : "", word, *word && name.size ? " " : "",
	                   RIFT_STR_ARG(name));
}
