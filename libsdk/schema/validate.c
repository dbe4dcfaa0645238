#include "schema/validate.h"

#include "schema/walk.h"

static void walk_block(RiftWalk *walk, RiftScope *scope);

RiftDiagnostic *rift_walk_report(RiftWalk *walk, RiftDiagCode code, RiftSpan span, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	RiftDiagnostic *diagnostic =
	    rift_report_list(walk->task, code, rift_source_place(&walk->doc->source, span), format, arguments);
	va_end(arguments);
	if (!walk->schema->is_complete && diagnostic->severity == RIFT_ERROR)
		rift_set_severity(walk->task, diagnostic, RIFT_WARNING);
	return diagnostic;
}

RiftStr rift_scope_title(const RiftScope *scope)
{
	return scope->outer ? scope->node->key : RIFT_STR("the top of the file");
}

static void note_name(RiftWalk *walk, const RiftField *field, const RiftValue *value)
{
	RiftStr name = value->text;
	if (!name.size)
		return;
	if (name.data[0] <= ' ' && !rift_str_trim(name).size)
	{
		if (!field->name_kind || !field->name_kind->allows_plain_text)
			rift_walk_report(walk, RIFT_DIAG_BLANK_REFERENCE, value->span, "this name is nothing but spaces");
		return;
	}
	RiftStr implied = field->file_type ? field->file_type->implied_extension : RIFT_STR("");
	if (implied.size && !rift_str_ends_with_nocase(name, implied))
		name = rift_format(walk->scratch, "%.*s%.*s", RIFT_STR_ARG(name), RIFT_STR_ARG(implied));
	rift_summary_use(walk->summary, field->name_kind, name, value->span);
	if (field->is_base)
		RIFT_PUSH(walk->scratch, &walk->bases, (RiftUse){.kind = field->name_kind, .name = name, .span = value->span});
}

static void check_values(RiftWalk *walk, const RiftField *field, const RiftNode *node)
{
	if (node->is_damaged)
		return;
	walk->values.count = 0;
	rift_field_read(field, walk->doc, node, walk->scratch, &walk->values, walk->task);
	if (walk->summary && (field->type == RIFT_TYPE_REFERENCE || field->type == RIFT_TYPE_FILE))
		for (size_t i = 0; i < walk->values.count; i++)
			note_name(walk, field, &walk->values.items[i]);
}

/* Holds one text of a node against a field, as if it were a whole node's value. */
static void check_text(RiftWalk *walk, const RiftField *field, const RiftNode *node, RiftStr text, RiftSpan span)
{
	RiftNode alone = {.key = node->key, .value = text, .key_span = span, .value_span = span, .value_count = 1};
	if (!node->is_damaged)
		check_values(walk, field, &alone);
}

static uint64_t path_below(uint64_t path, RiftStr step)
{
	return path ? rift_hash(step.data, step.size, path) | 1 : 0;
}

static void report_twice(RiftWalk *walk, const RiftNode *first, const RiftNode *node, RiftStr what)
{
	bool is_same = rift_node_equal(first, node);
	if (first->is_damaged || node->is_damaged || rift_nodes_exclusive(walk->doc, first, node) ||
	    (is_same && !walk->schema->is_complete))
		return;
	RiftDiagnostic *twice =
	    rift_walk_report(walk, RIFT_DIAG_DUPLICATE_FIELD, node->key_span, "`%.*s` is given twice", RIFT_STR_ARG(what));
	unsigned line = rift_key_place(walk->doc, first).line;
	if (first->value.size && !first->child)
		rift_help(walk->task, twice, "line %u already makes it `%.*s`", line, RIFT_STR_ARG(first->value));
	else
		rift_help(walk->task, twice, "the first is on line %u", line);
}

static void claim_key(RiftWalk *walk, RiftScope *scope, RiftStr key, const RiftNode *node)
{
	size_t index = rift_table_add(walk->scratch, &scope->keys, key, walk->keyed.count);
	if (index == walk->keyed.count)
		RIFT_PUSH(walk->scratch, &walk->keyed, node);
	else
		report_twice(walk, walk->keyed.items[index], node, key);
}

static const RiftNode *given_node(const RiftWalk *walk, const RiftScope *scope, const RiftField *field)
{
	if (scope->given_bits >> field->index % 64 & 1)
		for (size_t i = walk->given.count; i > scope->first_given; i--)
			if (walk->given.items[i - 1].field == field)
				return walk->given.items[i - 1].node;
	return NULL;
}

static void note_given(RiftWalk *walk, RiftScope *scope, const RiftField *field, const RiftNode *node)
{
	const RiftNode *first = given_node(walk, scope, field);
	if (!first)
	{
		scope->given_bits |= UINT64_C(1) << field->index % 64;
		RIFT_PUSH(walk->scratch, &walk->given, (RiftGivenField){field, node});
	}
	else if (!field->is_list && (field->type != RIFT_TYPE_FLAGS || field->is_lenient))
		report_twice(walk, first, node, node->key);
}

/* NULL if the block's class is not known. */
static const RiftBlock *check_label(RiftWalk *walk, const RiftField *field, const RiftNode *node)
{
	const RiftBlock *block = field->block;
	if (field->classes.count && (node->value.size || node->child))
	{
		block = rift_blocks_find(&field->classes, node->value);
		if (!block && !node->is_damaged)
			rift_report_unknown_class(walk, field, node);
	}
	else if (!node->value.size || node->is_damaged)
		return block;
	else if (block->label)
		check_text(walk, block->label, node, node->value, node->value_span);
	else if (node->has_block)
		rift_walk_report(walk, RIFT_DIAG_STRAY_TEXT, node->value_span, "`%.*s` stands between `%.*s` and its block",
		                 RIFT_STR_ARG(node->value), RIFT_STR_ARG(node->key));
	else
	{
		rift_walk_report(walk, RIFT_DIAG_WRONG_VALUE, node->value_span, "`%.*s` takes a block, not `%.*s`",
		                 RIFT_STR_ARG(node->key), RIFT_STR_ARG(node->value));
		return NULL;
	}
	return block;
}

static void keep_inheritance(RiftWalk *walk, RiftDefinition *definition, size_t first_base, size_t first_requirement)
{
	RiftSummary *summary = walk->summary;
	definition->first_base = (uint32_t)summary->bases.count;
	definition->base_count = (uint32_t)(walk->bases.count - first_base);
	for (size_t i = first_base; i < walk->bases.count; i++)
	{
		RiftUse base = walk->bases.items[i];
		base.name = rift_str_copy(summary->arena, rift_summary_full_name(summary, base.kind, base.name));
		RIFT_PUSH(summary->arena, &summary->bases, base);
	}
	definition->first_requirement = (uint32_t)summary->requirements.count;
	definition->requirement_count = (uint32_t)(walk->requirements.count - first_requirement);
	for (size_t i = first_requirement; i < walk->requirements.count; i++)
		RIFT_PUSH(summary->arena, &summary->requirements, walk->requirements.items[i]);
}

static bool is_abstract(const RiftScope *scope)
{
	const RiftNode *mark = scope->block->abstract ? rift_child_str(scope->node, scope->block->abstract->name) : NULL;
	bool is_set = false;
	return mark && rift_parse_switch(mark->value, &is_set) && is_set;
}

/* Two arms of an `#ifdef` may each define one name, so a definition inside one equals any other there. */
#define CONDITIONAL_CONTENT 1

static void walk_definition(RiftWalk *walk, RiftScope *scope, size_t first_base)
{
	size_t first_requirement = walk->requirements.count;
	scope->path = 1;
	walk_block(walk, scope);
	const RiftNode *id = rift_child_str(scope->node, scope->block->id->name);
	id = id ? id : scope->misspelt_id;
	if (id && id->value.size)
	{
		RiftDefinition *definition =
		    rift_summary_define(walk->summary, scope->block->id->name_kind, id->value, id->value_span);
		definition->is_abstract = is_abstract(scope);
		definition->content_hash = id->arm ? CONDITIONAL_CONTENT : 0;
		keep_inheritance(walk, definition, first_base, first_requirement);
	}
	walk->requirements.count = first_requirement;
}

static void walk_inner_block(RiftWalk *walk, RiftScope *outer, const RiftField *field, const RiftNode *node)
{
	size_t first_base = walk->bases.count;
	const RiftBlock *block = check_label(walk, field, node);
	if (!block)
		return;
	RiftScope scope = {
	    .outer = outer, .block = block, .node = node, .is_partial = outer->is_partial || block->is_partial};
	/* A stray word below the key may have taken its block. */
	scope.has_unknown_key = !node->has_block && node->next && node->next->has_block && !outer->block->entries &&
	                        !rift_block_field(outer->block, node->next->key);
	RiftStr step = node->key;
	const RiftNode *key = field->is_list && block->key ? rift_child_str(node, block->key->name) : NULL;
	if (key)
	{
		step = rift_format(walk->scratch, "%.*s %.*s", RIFT_STR_ARG(node->key), RIFT_STR_ARG(key->value));
		claim_key(walk, outer, step, node);
	}
	scope.path = field->is_list && !key ? 0 : path_below(outer->path, step);
	if (block->id && walk->summary && !scope.is_partial)
		walk_definition(walk, &scope, first_base);
	else
		walk_block(walk, &scope);
	walk->bases.count = first_base;
}

static void check_field(RiftWalk *walk, RiftScope *scope, const RiftField *field, const RiftNode *node)
{
	if (walk->schema->is_complete && node->value.size && !node->has_block && rift_report_borrowed_syntax(walk, node))
		return;
	if (field->type == RIFT_TYPE_BLOCK)
		walk_inner_block(walk, scope, field, node);
	else if (node->has_block && node->value_count && field->type != RIFT_TYPE_ANY && !field->is_list &&
	         rift_report_lost_key(walk, node))
		scope->has_unknown_key = true;
	else if (field->type == RIFT_TYPE_TEXT ? node->child || node->value_count > 1 : field->type != RIFT_TYPE_ANY)
		check_values(walk, field, node);
}

static void check_entry(RiftWalk *walk, RiftScope *scope, const RiftNode *node)
{
	const RiftBlock *block = scope->block;
	if (node->value_count != 1 && !(block->entries && block->entries->type == RIFT_TYPE_ANY) &&
	    rift_report_remark(walk, node))
		return;
	if (block->keys)
		check_text(walk, block->keys, node, node->key, node->key_span);
	if (!block->entries)
		return;
	if (!block->entries->is_list)
		claim_key(walk, scope, node->key, node);
	check_field(walk, scope, block->entries, node);
}

static void check_required(RiftWalk *walk, const RiftScope *scope)
{
	const RiftBlock *block = scope->block;
	for (size_t i = 0; i < block->required.count && !scope->is_partial; i++)
	{
		const RiftField *field = block->required.items[i];
		const RiftNode *node = given_node(walk, scope, field);
		bool is_name =
		    field->type == RIFT_TYPE_ID || field->type == RIFT_TYPE_REFERENCE || field->type == RIFT_TYPE_FILE;
		bool is_empty = node && is_name && !node->value.size && !node->child;
		RiftRequirement requirement = {path_below(scope->path, field->name), block, field, scope->node->key_span,
		                               (node && !is_empty) || scope->has_unknown_key};
		if (is_empty)
			rift_walk_report(walk, RIFT_DIAG_MISSING_FIELD, node->value_span, "`%.*s` cannot be empty",
			                 RIFT_STR_ARG(field->name));
		else if (requirement.path && field != block->id && field != block->key && !field->is_base)
			RIFT_PUSH(walk->scratch, &walk->requirements, requirement);
		else if (!requirement.is_given)
			rift_walk_report(walk, RIFT_DIAG_MISSING_FIELD, requirement.span, "%.*s needs `%.*s`",
			                 RIFT_STR_ARG(rift_scope_title(scope)), RIFT_STR_ARG(field->name));
	}
}

/* What tells an editor where the schema is. */
static bool is_editor_hint(const RiftWalk *walk, RiftStr key)
{
	if (walk->doc->syntax == RIFT_SYNTAX_JSON)
		return rift_str_is(key, "$schema") || rift_str_is(key, "$comment");
	return walk->doc->syntax == RIFT_SYNTAX_XML &&
	       (rift_str_starts_with(key, RIFT_STR("xmlns")) || rift_str_starts_with(key, RIFT_STR("xsi:")));
}

/* What a misspelt block defines must still be found. But the guess may be wrong, so nothing in it is reported. */
static void walk_guessed_block(RiftWalk *walk, RiftScope *scope, const RiftField *meant, const RiftNode *node)
{
	RiftTask unheard = {.jobs = 1}, *task = walk->task;
	walk->task = &unheard;
	walk_inner_block(walk, scope, meant, node);
	walk->task = task;
	rift_task_free(&unheard);
}

static void check_other_key(RiftWalk *walk, RiftScope *scope, const RiftNode *previous, const RiftNode *node)
{
	if (is_editor_hint(walk, node->key))
		return;
	bool has_lost_key = node->is_damaged && !node->key.size;
	if (!has_lost_key && (scope->block->entries || scope->block->keys))
	{
		if (!rift_report_stray_word(walk, scope, previous, node))
			check_entry(walk, scope, node);
		return;
	}
	const RiftField *meant = node->is_damaged ? NULL : rift_report_unknown_key(walk, scope, previous, node);
	if (has_lost_key && scope->block->fields.count == 1)
		meant = scope->block->fields.items;
	if (meant && meant->type == RIFT_TYPE_ID)
		scope->misspelt_id = node;
	scope->has_unknown_key |= meant || node->is_damaged;
	if (meant && meant->type == RIFT_TYPE_BLOCK && node->child && !node->value_count)
		walk_guessed_block(walk, scope, meant, node);
}

static void walk_block(RiftWalk *walk, RiftScope *scope)
{
	scope->first_given = walk->given.count;
	const RiftNode *previous = NULL;
	RIFT_EACH_CHILD (node, scope->node)
	{
		const RiftField *field = rift_block_field(scope->block, node->key);
		if (!field)
			check_other_key(walk, scope, previous, node);
		else if (node->value_count <= 2 || !rift_report_sentence(walk, field, node))
		{
			note_given(walk, scope, field, node);
			check_field(walk, scope, field, node);
		}
		previous = node;
	}
	check_required(walk, scope);
	walk->given.count = scope->first_given;
}

void rift_validate(const RiftSchema *schema, const RiftBlock *top, RiftDoc *doc, RiftSummary *summary,
                   RiftArena *scratch, RiftTask *task)
{
	RiftWalk walk = {.schema = schema, .doc = doc, .summary = summary, .scratch = scratch, .task = task};
	RiftScope scope = {.block = top, .node = &doc->root, .is_partial = top->is_partial};
	if (doc->is_unread)
		return;
	if (top->id && summary)
		walk_definition(&walk, &scope, 0);
	else
		walk_block(&walk, &scope);
}
