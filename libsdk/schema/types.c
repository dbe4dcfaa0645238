/* A field's declaration: its type, such as `list ref item`, and its settings. */
#include "base/suggest.h"
#include "schema/draft.h"

#include <math.h>

enum
{
	MOST_FLAGS = 64,
	DEEPEST_MAP = 16
};

typedef struct Declaration
{
	RiftSchemaDraft *draft;
	const RiftNode *node;
	/* The words of the type that are still to be read, and where the type is written. */
	RiftStr rest;
	RiftSpan span;
	RiftStr owner;
} Declaration;

static RiftStr next_word(Declaration *declaration)
{
	RiftStr word = {0};
	while (!word.size && rift_str_split(&declaration->rest, ' ', &word))
		continue;
	return word;
}

static RiftStr name_in_place(const Declaration *declaration, const RiftField *field)
{
	return rift_format(declaration->draft->arena, "%.*s.%.*s", RIFT_STR_ARG(declaration->owner),
	                   RIFT_STR_ARG(field->name));
}

static void report_unknown_type(const Declaration *declaration, RiftStr word)
{
	RiftSchemaDraft *draft = declaration->draft;
	RiftSuggestion suggestion = {.wanted = word};
	for (size_t i = 0; i < RIFT_TYPE_WORD_COUNT; i++)
		rift_suggestion_offer(&suggestion, rift_str(rift_type_words[i].word));
	for (size_t i = 0; i < draft->blocks.count; i++)
		rift_suggestion_offer(&suggestion, draft->blocks.items[i]->block.name);
	for (size_t i = 0; i < draft->enums.count; i++)
		rift_suggestion_offer(&suggestion, draft->enums.items[i]->name);
	RiftDiagnostic *fault = rift_draft_fault(draft, declaration->span, "there is no type `%.*s`", RIFT_STR_ARG(word));
	if (!rift_suggest(draft->task, fault, suggestion.best))
		rift_help(draft->task, fault, "use a type such as `text`, `integer`, `number` or `boolean`, or declare it");
}

static size_t find_declared(const Declaration *declaration, const RiftTable *indices, RiftStr name, const char *section)
{
	size_t index = rift_table_get(indices, name);
	if (index == RIFT_NONE)
		rift_draft_fault(declaration->draft, declaration->span, "`%.*s` is not declared under `%s`", RIFT_STR_ARG(name),
		                 section);
	return index;
}

static void read_argument(Declaration *declaration, RiftField *field)
{
	RiftSchemaDraft *draft = declaration->draft;
	bool is_name = field->type == RIFT_TYPE_ID || field->type == RIFT_TYPE_REFERENCE;
	if (!is_name && field->type != RIFT_TYPE_FLAGS && field->type != RIFT_TYPE_FILE)
		return;
	RiftStr name = next_word(declaration);
	if (is_name)
	{
		size_t index = find_declared(declaration, &draft->name_kind_indices, name, "names");
		field->name_kind = index == RIFT_NONE ? NULL : draft->name_kinds.items[index];
	}
	else if (name.size && field->type == RIFT_TYPE_FLAGS)
	{
		size_t index = find_declared(declaration, &draft->enum_indices, name, "enums");
		field->enumeration = index == RIFT_NONE ? NULL : draft->enums.items[index];
	}
	else if (name.size)
	{
		size_t index = find_declared(declaration, &draft->file_type_indices, name, "files");
		field->file_type = index == RIFT_NONE ? NULL : draft->file_types.items[index];
	}
}

static void read_type_word(Declaration *declaration, RiftField *field, RiftStr word)
{
	for (size_t i = 0; i < RIFT_TYPE_WORD_COUNT; i++)
		if (word.data[0] == rift_type_words[i].word[0] && rift_str_is(word, rift_type_words[i].word))
		{
			field->type = rift_type_words[i].type;
			field->part_count = rift_type_words[i].part_count;
			field->is_base = rift_str_is(word, "base");
			read_argument(declaration, field);
			return;
		}
	size_t enumeration = rift_table_get(&declaration->draft->enum_indices, word);
	field->block = rift_schema_block(declaration->draft->schema, word);
	if (field->block)
		field->type = RIFT_TYPE_BLOCK;
	else if (enumeration != RIFT_NONE)
	{
		field->type = RIFT_TYPE_ENUM;
		field->enumeration = declaration->draft->enums.items[enumeration];
	}
	else
		report_unknown_type(declaration, word);
}

static RiftField untyped(const RiftField *field)
{
	return (RiftField){.name = field->name,
	                   .doc = field->doc,
	                   .index = field->index,
	                   .is_required = field->is_required,
	                   .is_lenient = field->is_lenient,
	                   .min = -INFINITY,
	                   .max = INFINITY};
}

/* Gives the field that holds the values: this one, or the entries of a map. */
static RiftField *read_type(Declaration *declaration, RiftField *field, size_t depth)
{
	*field = untyped(field);
	RiftStr word = next_word(declaration);
	field->is_list = rift_str_is(word, "list");
	if (field->is_list)
		word = next_word(declaration);
	if (!rift_str_is(word, "map") || depth == DEEPEST_MAP)
	{
		if (word.size)
			read_type_word(declaration, field, word);
		return field;
	}
	RiftBlock *map = &rift_draft_block(declaration->draft, name_in_place(declaration, field))->block;
	RiftField *entries = RIFT_NEW(declaration->draft->arena, RiftField, 1);
	*entries = (RiftField){.name = RIFT_STR("entries"), .is_lenient = field->is_lenient};
	map->entries = entries;
	field->type = RIFT_TYPE_BLOCK;
	field->block = map;
	declaration->owner = map->name;
	return read_type(declaration, entries, depth + 1);
}

static void read_bound(const Declaration *declaration, const RiftField *field, const char *key, double *bound)
{
	const RiftNode *setting = rift_child(declaration->node, key);
	if (!setting)
		return;
	int64_t microseconds;
	if (field->type == RIFT_TYPE_DURATION && rift_parse_duration(setting->value, &microseconds))
		*bound = (double)microseconds / 1e6;
	else if (!rift_parse_number(setting->value, bound))
		rift_draft_fault(declaration->draft, setting->value_span, "`%s` needs a number", key);
}

static void read_classes(const Declaration *declaration, RiftField *field)
{
	RiftSchemaDraft *draft = declaration->draft;
	RiftTokens names = rift_child_list(draft->arena, draft->doc, declaration->node, "classes");
	for (size_t i = 0; i < names.count; i++)
	{
		size_t index = find_declared(declaration, &draft->schema->block_indices, names.items[i].text, "blocks");
		if (index == RIFT_NONE)
			continue;
		RIFT_PUSH(draft->arena, &field->classes, draft->schema->blocks.items[index]);
		field->type = RIFT_TYPE_BLOCK;
		field->block = field->classes.items[0];
	}
}

static void read_values(const Declaration *declaration, RiftField *field)
{
	if (!rift_child(declaration->node, "values"))
		return;
	RiftEnum *enumeration = rift_draft_enum(declaration->draft, name_in_place(declaration, field));
	if (field->type != RIFT_TYPE_ANY && field->type != RIFT_TYPE_FLAGS && field->enumeration != enumeration)
		rift_draft_fault(declaration->draft, declaration->span, "`%.*s` has both a type and `values`",
		                 RIFT_STR_ARG(field->name));
	rift_draft_read_enum(declaration->draft, enumeration, declaration->node);
	if (field->type != RIFT_TYPE_FLAGS)
		field->type = RIFT_TYPE_ENUM;
	field->enumeration = enumeration;
}

static void read_block_in_place(const Declaration *declaration, RiftField *field)
{
	static const char *const settings[] = {"fields", "entries", "keys", "like", "takes_components", "label"};
	bool has_settings = false;
	for (size_t i = 0; i < RIFT_COUNT(settings); i++)
		has_settings |= rift_child(declaration->node, settings[i]) != NULL;
	if (!has_settings)
		return;
	RiftBlockDraft *declared = rift_draft_block(declaration->draft, name_in_place(declaration, field));
	if (field->type != RIFT_TYPE_ANY && field->block != &declared->block)
		rift_draft_fault(declaration->draft, declaration->span, "`%.*s` has both a type and the settings of a block",
		                 RIFT_STR_ARG(field->name));
	rift_draft_read_block(declaration->draft, declared, declaration->node);
	field->type = RIFT_TYPE_BLOCK;
	field->block = &declared->block;
}

static void read_default(const Declaration *declaration, RiftField *field)
{
	RiftSchemaDraft *draft = declaration->draft;
	if (rift_child(declaration->node, "default"))
		field->defaults = (RiftValues){0};
	RIFT_EACH_NAMED (setting, declaration->node, "default")
	{
		if (field->type == RIFT_TYPE_BLOCK)
			rift_draft_fault(draft, setting->key_span, "a block has no default; give its fields theirs");
		else if (!draft->has_failed)
			draft->has_failed =
			    !rift_field_read(field, draft->doc, setting, draft->arena, &field->defaults, draft->task);
	}
}

static void check_whole(const Declaration *declaration, const RiftField *field)
{
	RiftSchemaDraft *draft = declaration->draft;
	if (rift_str_trim(declaration->rest).size)
		rift_draft_fault(draft, declaration->span, "`%.*s` follows a whole type", RIFT_STR_ARG(declaration->rest));
	else if (field->type == RIFT_TYPE_FLAGS && !field->enumeration && !draft->has_failed)
		rift_draft_fault(draft, declaration->span, "`flags` needs the name of an enumeration, or `values`");
	else if (field->type == RIFT_TYPE_FLAGS && field->enumeration && !field->enumeration->is_open &&
	         field->enumeration->words.count > MOST_FLAGS)
		rift_draft_fault(draft, declaration->span, "flags can have at most %d words", MOST_FLAGS);
	else if (field->type == RIFT_TYPE_ANY && (isfinite(field->min) || isfinite(field->max)) && !draft->has_failed)
		rift_draft_fault(draft, declaration->node->key_span, "`min` and `max` need a `type`, such as `number`");
	else if (field->min > field->max)
		rift_draft_fault(draft, declaration->node->key_span, "`min` is above `max`");
}

void rift_draft_read_field(RiftSchemaDraft *draft, RiftField *field, RiftStr owner, const RiftNode *node)
{
	const RiftNode *type = rift_child(node, "type") ? rift_child(node, "type") : node;
	Declaration whole = {draft, node, type->value, type->value_span, owner}, inner = whole;
	RiftField *holder = type->value.size ? read_type(&inner, field, 0) : field;
	if (node->child)
	{
		rift_draft_read_text(node, "doc", &field->doc);
		rift_draft_read_flag(node, "required", &field->is_required);
		rift_draft_read_flag(node, "replaces", &field->is_replaced);
		rift_draft_read_flag(node, "phrases", &field->takes_phrases);
		rift_draft_read_flag(node, "cosmetic", &field->is_cosmetic);
		read_values(&inner, holder);
		read_classes(&inner, holder);
		read_block_in_place(&whole, field);
		rift_draft_read_text(node, "separator", &holder->separators);
		read_bound(&inner, holder, "min", &holder->min);
		read_bound(&inner, holder, "max", &holder->max);
	}
	check_whole(&inner, holder);
	read_default(&whole, field);
}
