/* The sections of a schema file. */
#include "schema/draft.h"

#include <math.h>

RiftDiagnostic *rift_draft_fault(RiftSchemaDraft *draft, RiftSpan span, const char *format, ...)
{
	draft->has_failed = true;
	RiftPlace place = rift_source_place(&draft->doc->source, span);
	va_list arguments;
	va_start(arguments, format);
	RiftDiagnostic *fault = rift_report_list(draft->task, RIFT_DIAG_BAD_SCHEMA, place, format, arguments);
	va_end(arguments);
	return fault;
}

void rift_draft_read_flag(const RiftNode *node, const char *key, bool *flag)
{
	const RiftNode *setting = rift_child(node, key);
	if (setting)
		rift_parse_switch(setting->value, flag);
}

void rift_draft_read_text(const RiftNode *node, const char *key, RiftStr *text)
{
	const RiftNode *setting = rift_child(node, key);
	if (setting)
		*text = setting->value;
}

/* Gives the place of each word. */
static RiftTable add_words(RiftSchemaDraft *draft, const RiftNode *node, const char *key, RiftStrList *words)
{
	RiftTokens tokens = rift_child_list(draft->arena, draft->doc, node, key);
	RiftTable known = {0};
	for (size_t i = 0; i < words->count; i++)
		rift_table_add(draft->arena, &known, words->items[i], i);
	for (size_t i = 0; i < tokens.count; i++)
		for (RiftStr rest = tokens.items[i].text, word; rift_str_split(&rest, ' ', &word);)
			if (word.size && rift_table_add(draft->arena, &known, word, words->count) == words->count)
				RIFT_PUSH(draft->arena, words, word);
	return known;
}

RiftBlockDraft *rift_draft_block(RiftSchemaDraft *draft, RiftStr name)
{
	size_t index = rift_table_add(draft->arena, &draft->schema->block_indices, name, draft->blocks.count);
	if (index == draft->blocks.count)
	{
		RiftBlockDraft *added = RIFT_NEW(draft->arena, RiftBlockDraft, 1);
		added->block = (RiftBlock){.name = name, .index = (uint32_t)index};
		RIFT_PUSH(draft->arena, &draft->blocks, added);
		RIFT_PUSH(draft->arena, &draft->schema->blocks, &added->block);
	}
	return draft->blocks.items[index];
}

RiftEnum *rift_draft_enum(RiftSchemaDraft *draft, RiftStr name)
{
	size_t index = rift_table_add(draft->arena, &draft->enum_indices, name, draft->enums.count);
	if (index == draft->enums.count)
	{
		RiftEnum *added = rift_alloc_copy(draft->arena, &(RiftEnum){.name = name}, 1, sizeof *added);
		RIFT_PUSH(draft->arena, &draft->enums, added);
		RIFT_PUSH(draft->arena, &draft->schema->enums, added);
	}
	return draft->enums.items[index];
}

void rift_draft_read_enum(RiftSchemaDraft *draft, RiftEnum *enumeration, const RiftNode *node)
{
	rift_draft_read_text(node, "doc", &enumeration->doc);
	rift_draft_read_flag(node, "open", &enumeration->is_open);
	enumeration->word_indices = add_words(draft, node, "values", &enumeration->words);
}

static void read_level(const RiftNode *node, const char *key, RiftSeverity *level)
{
	for (RiftSeverity severity = RIFT_NOTE; severity <= RIFT_ERROR; severity++)
		if (rift_str_equal_nocase(rift_child_value(node, key), rift_str(rift_severity_name(severity))))
			*level = severity;
}

static void read_name_kind(RiftSchemaDraft *draft, const RiftNode *node)
{
	size_t index = rift_table_add(draft->arena, &draft->name_kind_indices, node->key, draft->name_kinds.count);
	if (index == draft->name_kinds.count)
	{
		RiftNameKind *added = RIFT_NEW(draft->arena, RiftNameKind, 1);
		*added = (RiftNameKind){.name = node->key, .index = (uint32_t)index};
		added->missing = added->duplicate = RIFT_ERROR;
		RIFT_PUSH(draft->arena, &draft->name_kinds, added);
		RIFT_PUSH(draft->arena, &draft->schema->name_kinds, added);
	}
	RiftNameKind *kind = draft->name_kinds.items[index];
	rift_draft_read_text(node, "doc", &kind->doc);
	rift_draft_read_flag(node, "namespaced", &kind->is_namespaced);
	rift_draft_read_flag(node, "per_file", &kind->is_per_file);
	rift_draft_read_flag(node, "plain_text", &kind->allows_plain_text);
	rift_draft_read_flag(node, "replaceable", &kind->is_replaceable);
	read_level(node, "missing", &kind->missing);
	read_level(node, "duplicate", &kind->duplicate);
}

static void read_file_type(RiftSchemaDraft *draft, const RiftNode *node)
{
	size_t index = rift_table_add(draft->arena, &draft->file_type_indices, node->key, draft->file_types.count);
	if (index == draft->file_types.count)
	{
		RiftFileType *added = rift_alloc_copy(draft->arena, &(RiftFileType){.name = node->key}, 1, sizeof *added);
		RIFT_PUSH(draft->arena, &draft->file_types, added);
		RIFT_PUSH(draft->arena, &draft->schema->file_types, added);
	}
	RiftFileType *type = draft->file_types.items[index];
	rift_draft_read_text(node, "doc", &type->doc);
	rift_draft_read_text(node, "implied", &type->implied_extension);
	add_words(draft, node, "extensions", &type->extensions);
}

static RiftField new_field(const RiftSchemaDraft *draft, RiftStr name)
{
	return (RiftField){.name = name, .min = -INFINITY, .max = INFINITY, .is_lenient = !draft->schema->is_complete};
}

static void read_fields(RiftSchemaDraft *draft, RiftBlock *block, const RiftNode *fields)
{
	size_t count = rift_child_count(fields);
	RIFT_RESERVE(draft->arena, &block->fields, count);
	rift_table_reserve(draft->arena, &block->field_indices, block->fields.count + count);
	RIFT_EACH_CHILD (node, fields)
	{
		size_t index = rift_table_add(draft->arena, &block->field_indices, node->key, block->fields.count);
		if (index == block->fields.count)
			RIFT_PUSH(draft->arena, &block->fields, new_field(draft, node->key));
		block->fields.items[index].index = (uint32_t)index;
		rift_draft_read_field(draft, &block->fields.items[index], block->name, node);
	}
}

static const RiftField *read_unnamed_field(RiftSchemaDraft *draft, const RiftBlock *block, const RiftField *earlier,
                                           const RiftNode *node)
{
	RiftField *field = RIFT_NEW(draft->arena, RiftField, 1);
	*field = earlier ? *earlier : new_field(draft, node->key);
	rift_draft_read_field(draft, field, block->name, node);
	return field;
}

void rift_draft_read_block(RiftSchemaDraft *draft, RiftBlockDraft *declared, const RiftNode *node)
{
	RiftBlock *block = &declared->block;
	rift_draft_read_text(node, "doc", &block->doc);
	rift_draft_read_flag(node, "takes_components", &block->takes_components);
	rift_draft_read_flag(node, "repeated", &block->is_repeated);
	rift_draft_read_flag(node, "partial", &block->is_partial);
	rift_draft_read_flag(node, "cosmetic", &block->is_cosmetic);
	add_words(draft, node, "top_of", &block->file_endings);
	RiftTokens likes = rift_child_list(draft->arena, draft->doc, node, "like");
	for (size_t i = 0; i < likes.count; i++)
		RIFT_PUSH(draft->arena, &declared->likes, (RiftMention){draft->doc, likes.items[i]});
	RIFT_EACH_CHILD (setting, node)
	{
		RiftMention mention = {draft->doc, {setting->value, setting->value_span}};
		if (rift_str_is(setting->key, "fields"))
			read_fields(draft, block, setting);
		else if (rift_str_is(setting->key, "key"))
			declared->key = mention;
		else if (rift_str_is(setting->key, "abstract"))
			declared->abstract = mention;
		else if (rift_str_is(setting->key, "entries"))
			block->entries = read_unnamed_field(draft, block, block->entries, setting);
		else if (rift_str_is(setting->key, "keys"))
			block->keys = read_unnamed_field(draft, block, block->keys, setting);
		else if (rift_str_is(setting->key, "label"))
			block->label = read_unnamed_field(draft, block, block->label, setting);
	}
}

static void read_game(RiftSchema *schema, const RiftNode *node)
{
	rift_draft_read_text(node, "name", &schema->game);
	rift_draft_read_text(node, "doc", &schema->doc);
	rift_draft_read_text(node, "extends", &schema->base_game);
	rift_draft_read_flag(node, "complete", &schema->is_complete);
}

/* Events and actions are named apart from blocks and from each other, so each has its section before its name. */
static RiftBlockDraft *declared_block(RiftSchemaDraft *draft, RiftStr section, RiftStr name)
{
	if (rift_str_is(section, "blocks") || rift_str_is(section, "components"))
		return rift_draft_block(draft, name);
	if (!rift_str_is(section, "events") && !rift_str_is(section, "actions"))
		return NULL;
	size_t count = draft->blocks.count;
	RiftBlockDraft *declared =
	    rift_draft_block(draft, rift_format(draft->arena, "%.*s %.*s", RIFT_STR_ARG(section), RIFT_STR_ARG(name)));
	declared->block.name = name;
	RiftBlockList *list = rift_str_is(section, "events") ? &draft->schema->events : &draft->schema->actions;
	if (draft->blocks.count > count)
		RIFT_PUSH(draft->arena, list, &declared->block);
	return declared;
}

static void declare(RiftSchemaDraft *draft, RiftStr section, const RiftNode *node)
{
	RiftBlockDraft *declared = declared_block(draft, section, node->key);
	if (declared && rift_str_is(section, "components") && !declared->block.is_component)
	{
		declared->block.is_component = true;
		RIFT_PUSH(draft->arena, &draft->schema->components, &declared->block);
	}
	else if (rift_str_is(section, "enums"))
		rift_draft_read_enum(draft, rift_draft_enum(draft, node->key), node);
	else if (rift_str_is(section, "names"))
		read_name_kind(draft, node);
	else if (rift_str_is(section, "files"))
		read_file_type(draft, node);
}

static void define(RiftSchemaDraft *draft, RiftStr section, const RiftNode *node)
{
	RiftBlockDraft *declared = declared_block(draft, section, node->key);
	if (declared)
		rift_draft_read_block(draft, declared, node);
}

static void visit_sections(RiftSchemaDraft *draft, const RiftDocList *docs,
                           void (*visit)(RiftSchemaDraft *draft, RiftStr section, const RiftNode *node))
{
	for (size_t i = 0; i < docs->count; i++)
	{
		draft->doc = docs->items[i];
		RIFT_EACH_CHILD (section, &draft->doc->root)
			RIFT_EACH_CHILD (node, section)
				visit(draft, section->key, node);
	}
}

const RiftSchema *rift_schema_from_docs(const RiftDocList *docs, RiftTask *task)
{
	RiftSchemaDraft draft = {.schema = RIFT_NEW(&task->arena, RiftSchema, 1), .arena = &task->arena, .task = task};
	draft.schema->is_complete = true;
	for (size_t i = 0; i < docs->count; i++)
		read_game(draft.schema, rift_child(&docs->items[i]->root, "game"));
	/* Every name is known before the first type is read, so declarations may come in any order. */
	visit_sections(&draft, docs, declare);
	visit_sections(&draft, docs, define);
	rift_draft_link(&draft);
	return draft.has_failed ? NULL : draft.schema;
}
