/* Why a key is not one of its block's: a slip, a wrong place, stray words, or a gap in an incomplete schema. */
#include "base/buffer.h"
#include "base/suggest.h"
#include "schema/likeness.h"
#include "schema/walk.h"

static bool is_letter(char c)
{
	return rift_is_letter(c) || (unsigned char)c >= 0x80;
}

static bool is_name_like(RiftStr key)
{
	for (size_t i = 0; i < key.size; i++)
		if (!is_letter(key.data[i]) && key.data[i] != '_' && !rift_is_digit(key.data[i]))
			return false;
	return key.size && is_letter(key.data[0]);
}

static RiftSpan line_span(const RiftNode *node)
{
	return rift_span_from(node->key_span.offset, rift_span_end(node->value_span));
}

static void report_stray_line(RiftWalk *walk, const RiftNode *node)
{
	RiftDiagnostic *stray = rift_walk_report(walk, RIFT_DIAG_STRAY_TEXT, line_span(node), "this line is not a field");
	rift_help(walk->task, stray, "if it is a remark, start it with `//`");
}

static bool is_plain_word(RiftStr text)
{
	return text.size && is_letter(text.data[0]) && !rift_str_has(text, "/") && !rift_str_has(text, "_");
}

static bool is_prose(RiftWalk *walk, const RiftNode *node)
{
	RiftTokens tokens = rift_node_tokens(walk->scratch, walk->doc, node);
	size_t words = 0;
	for (size_t i = 0; i < tokens.count; i++)
		words += rift_token_is_bare(tokens.items[i]) && is_plain_word(tokens.items[i].text);
	return words >= 2 && 2 * words > tokens.count;
}

/* A keystroke that landed after a brace, as in `}s`. */
static bool trails_brace(const RiftDoc *doc, const RiftNode *node)
{
	const char *text = doc->source.text.data;
	size_t at = node->key_span.offset;
	while (at && (text[at - 1] == ' ' || text[at - 1] == '\t'))
		at--;
	return at && (text[at - 1] == '}' || (text[at - 1] == '{' && node->key.size <= 2 && node->next));
}

bool rift_report_remark(RiftWalk *walk, const RiftNode *node)
{
	if (walk->doc->syntax != RIFT_SYNTAX_ENT || node->type || node->is_damaged)
		return false;
	bool is_remark = node->value_count ? node->value_count > 1 && is_prose(walk, node)
	                                   : !node->has_block && trails_brace(walk->doc, node);
	if (is_remark)
		report_stray_line(walk, node);
	return is_remark;
}

/* A lone letter, or a plain word where only components or definitions stand. */
static bool is_lone_word(const RiftScope *scope, const RiftNode *node)
{
	bool is_plain = node->key.data[0] >= 'a' && !rift_str_has(node->key, "_");
	return !node->value_count && !node->has_block &&
	       (node->key.size <= 2 || (is_plain && scope->block->takes_components) ||
	        (!scope->outer && scope->block->fields.count == 1));
}

static bool is_known_somewhere(const RiftSchema *schema, RiftStr key)
{
	return rift_table_has(&schema->field_owners, key) || rift_schema_block(schema, key);
}

static bool has_bare_value(const RiftNode *node)
{
	return node && node->value_count && node->value.size == node->value_span.length;
}

static bool has_quoted_value(const RiftNode *node)
{
	return node && node->value_count == 1 && !has_bare_value(node);
}

/* A remark of a word or two has the shape of a field. Its first word, or quotes on the lines around it, tell. */
static bool is_short_remark(const RiftWalk *walk, const RiftNode *previous, const RiftNode *node)
{
	if (node->has_block || has_quoted_value(node) || !is_plain_word(node->key))
		return false;
	bool is_among_quoted = (has_quoted_value(previous) || has_quoted_value(node->next)) && !has_bare_value(previous) &&
	                       !has_bare_value(node->next);
	bool is_capitalised = node->key.data[0] <= 'Z';
	return rift_is_remark_word(node->key) ||
	       (is_plain_word(node->value) &&
	        (is_capitalised || (is_among_quoted && !is_known_somewhere(walk->schema, node->key))));
}

bool rift_report_sentence(RiftWalk *walk, const RiftField *field, const RiftNode *node)
{
	if (!field->is_lenient || walk->doc->syntax != RIFT_SYNTAX_ENT || node->has_block || node->is_damaged ||
	    (field->name_kind && field->name_kind->allows_plain_text))
		return false;
	RiftTokens tokens = rift_node_tokens(walk->scratch, walk->doc, node);
	bool is_sentence = false;
	for (size_t i = 0; i < tokens.count; i++)
	{
		if (!rift_token_is_bare(tokens.items[i]))
			return false;
		is_sentence |= rift_is_remark_word(tokens.items[i].text);
	}
	if (is_sentence)
		report_stray_line(walk, node);
	return is_sentence;
}

bool rift_report_borrowed_syntax(RiftWalk *walk, const RiftNode *node)
{
	RiftStr value = node->value;
	bool is_assigned = value.data[0] == '=' && node->value_count > 1;
	bool is_single_quoted = value.data[0] == '\'' && value.size > 1 && value.data[value.size - 1] == '\'';
	if ((!is_assigned && !is_single_quoted) || walk->doc->syntax != RIFT_SYNTAX_ENT || node->is_damaged ||
	    walk->doc->source.text.data[node->value_span.offset] == '"')
		return false;
	RiftSpan span = {node->value_span.offset, is_assigned ? 1 : node->value_span.length};
	RiftDiagnostic *stray = rift_walk_report(walk, RIFT_DIAG_STRAY_TEXT, span, "%s would become part of the value",
	                                         is_assigned ? "this `=`" : "these single quotes");
	rift_help(walk->task, stray, "write the field as `%.*s \"VALUE\"`", RIFT_STR_ARG(node->key));
	return true;
}

static bool may_open_block(const RiftField *field, const RiftNode *node)
{
	if (field->type == RIFT_TYPE_BLOCK)
		return !node->value_count || field->block->label || field->classes.count;
	return !node->value_count && (field->is_list || field->type == RIFT_TYPE_VECTOR || field->type == RIFT_TYPE_COLOUR);
}

/* `k {` on the line below a key. */
static const RiftField *field_robbed_of_block(const RiftScope *scope, const RiftNode *previous, const RiftNode *node)
{
	if (!previous || previous->has_block || node->value_count || !node->has_block)
		return NULL;
	const RiftField *field = rift_block_field(scope->block, previous->key);
	/* An empty component or entry may well be followed by an unknown one, but that has a longer name. */
	bool is_short = node->key.size <= (scope->block->entries ? 2 : 4);
	if (!field && is_short && !previous->value_count && scope->block->entries && scope->block->entries->is_lenient)
		field = scope->block->entries;
	return field && may_open_block(field, previous) && (is_short || !(field->is_component || scope->block->entries))
	           ? field
	           : NULL;
}

/* `k Storage` in place of `Storage`. */
static const RiftField *field_pushed_aside(RiftWalk *walk, const RiftScope *scope, const RiftNode *node)
{
	RiftTokens tokens = scope->block->entries ? (RiftTokens){0} : rift_node_tokens(walk->scratch, walk->doc, node);
	bool is_bare = tokens.count && rift_token_is_bare(tokens.items[0]);
	const RiftField *field = is_bare ? rift_block_field(scope->block, tokens.items->text) : NULL;
	return field && (field->type == RIFT_TYPE_BLOCK || tokens.count > 1) ? field : NULL;
}

const RiftField *rift_report_stray_word(RiftWalk *walk, const RiftScope *scope, const RiftNode *previous,
                                        const RiftNode *node)
{
	if (walk->doc->syntax != RIFT_SYNTAX_ENT || node->is_damaged)
		return NULL;
	const RiftField *robbed = field_robbed_of_block(scope, previous, node);
	const RiftField *meant = robbed ? robbed : field_pushed_aside(walk, scope, node);
	bool is_foreign_comment = !robbed && !is_name_like(node->key) && !node->has_block;
	if (!meant || is_foreign_comment || (node->key.size > 2 && is_known_somewhere(walk->schema, node->key)))
		return NULL;
	rift_walk_report(walk, RIFT_DIAG_STRAY_TEXT, node->key_span, "`%.*s` takes the place of the key `%.*s`",
	                 RIFT_STR_ARG(node->key), RIFT_STR_ARG(robbed ? previous->key : meant->name));
	return meant;
}

static const RiftField *nearest_field(const RiftWalk *walk, const RiftBlock *block, const RiftNode *node)
{
	RiftStr key = node->key;
	bool is_complete = walk->schema->is_complete;
	if (!is_complete && is_known_somewhere(walk->schema, key))
		return NULL;
	/* Of two that are as near, as `stack` and `Stat` are to `stak`, the one that is written in the node's way. */
	RiftSuggestion alike = {.wanted = key}, other = alike;
	for (const RiftField *field = block->fields.items; field && field < block->fields.items + block->fields.count;
	     field++)
		if (is_complete || rift_is_slip(key, field->name))
			rift_suggestion_offer((field->type == RIFT_TYPE_BLOCK) == node->has_block ? &alike : &other, field->name);
	RiftStr best = !other.best.size || (alike.best.size && alike.distance <= other.distance) ? alike.best : other.best;
	return best.size ? rift_block_field(block, best) : NULL;
}

static RiftDiagnostic *report_no_such_key(RiftWalk *walk, const RiftScope *scope, const RiftNode *node,
                                          const RiftField *meant)
{
	bool is_component = meant ? meant->is_component : scope->block->takes_components && node->child;
	if (is_component)
		return rift_walk_report(walk, RIFT_DIAG_UNKNOWN_COMPONENT, node->key_span, "there is no component `%.*s`",
		                        RIFT_STR_ARG(node->key));
	return rift_walk_report(walk, RIFT_DIAG_UNKNOWN_FIELD, node->key_span, "%.*s has no field `%.*s`",
	                        RIFT_STR_ARG(rift_scope_title(scope)), RIFT_STR_ARG(node->key));
}

static void report_slip(RiftWalk *walk, const RiftScope *scope, const RiftNode *node, const RiftField *meant)
{
	RiftDiagnostic *slip = report_no_such_key(walk, scope, node, meant);
	rift_suggest(walk->task, slip, meant->name);
	/* An XML element has its name twice, and a fix replaces one span. */
	RiftSpan span;
	if (rift_str_equal_nocase(node->key, meant->name) && walk->doc->syntax != RIFT_SYNTAX_XML &&
	    rift_text_span(walk->doc, node->key_span, node->key, &span))
		rift_offer_fix(walk->task, slip, span, meant->name);
}

/* A block that holds nothing but repeated entries, such as the awards of a research node. */
static bool is_list_block(const RiftBlock *block)
{
	for (size_t i = 0; i < block->fields.count; i++)
		if (!block->fields.items[i].is_list || !block->fields.items[i].block)
			return false;
	return block->fields.count > 0 && !block->is_component;
}

/* The name of the block around or inside this one that has the key, or failing that of its only owner. */
static RiftStr nearby_home(const RiftScope *scope, RiftStr key)
{
	if (scope->outer && rift_block_field(scope->outer->block, key))
		return rift_scope_title(scope->outer);
	for (size_t i = 0; i < scope->block->fields.count; i++)
	{
		const RiftField *field = &scope->block->fields.items[i];
		if (field->block && !field->is_component && !field->block->takes_components &&
		    rift_block_field(field->block, key))
			return field->name;
	}
	return RIFT_STR("");
}

/* Names each block inside this one that has the key. Only a complete schema knows them all. */
static void help_with_inner_homes(RiftWalk *walk, RiftDiagnostic *diagnostic, const RiftBlock *block, RiftStr key)
{
	RiftBuffer homes = {.arena = walk->scratch};
	for (const RiftField *field = block->fields.items; field && field < block->fields.items + block->fields.count;
	     field++)
		if (field->block && !field->block->is_partial && rift_block_field(field->block, key))
			rift_append_format(&homes, "%s%.*s", homes.size ? " or " : "", RIFT_STR_ARG(field->name));
	if (homes.size)
		rift_help(walk->task, diagnostic, "it belongs in %s", rift_buffer_text(&homes).data);
}

static bool is_entry_of_list(const RiftBlock *block, const RiftNode *node)
{
	const RiftField *field = node ? rift_block_field(block, node->key) : NULL;
	return field && field->is_list && field->block && !field->is_component;
}

static bool report_misplaced(RiftWalk *walk, const RiftScope *scope, const RiftNode *previous, const RiftNode *node)
{
	const RiftSchema *schema = walk->schema;
	if (!is_known_somewhere(schema, node->key))
		return false;
	size_t owner = rift_table_get(&schema->field_owners, node->key);
	const RiftBlock *only_owner = owner < RIFT_MANY_OWNERS ? schema->blocks.items[owner] : NULL;
	/* Many blocks have a `name` or a `type`, so this one may too, whatever its neighbours have. */
	bool is_common_word =
	    !schema->is_complete && owner == RIFT_MANY_OWNERS && !node->has_block && !is_list_block(scope->block);
	RiftStr home = is_common_word ? RIFT_STR("") : nearby_home(scope, node->key);
	bool is_value_among_components = scope->block->takes_components && node->value.size && !node->has_block;
	bool is_of_another_component = only_owner && only_owner->is_component && scope->block->is_component;
	bool is_among_entries = node->child && rift_schema_block(schema, node->key) &&
	                        (is_entry_of_list(scope->block, previous) || is_entry_of_list(scope->block, node->next));
	if (!home.size && schema->is_complete && !only_owner)
		return false;
	if (!home.size && !schema->is_complete && !is_list_block(scope->block) && !is_value_among_components &&
	    !is_among_entries &&
	    !(is_of_another_component && scope->outer && rift_child_str(scope->outer->node, only_owner->name)))
		return false;
	RiftDiagnostic *misplaced =
	    rift_walk_report(walk, RIFT_DIAG_MISPLACED, node->key_span, "`%.*s` does not belong in %.*s",
	                     RIFT_STR_ARG(node->key), RIFT_STR_ARG(rift_scope_title(scope)));
	if (!home.size && is_list_block(scope->block))
		rift_help(walk->task, misplaced, "the entries here are like `%.*s`",
		          RIFT_STR_ARG(scope->block->fields.items[0].name));
	else if (home.size || only_owner)
		rift_help(walk->task, misplaced, "it belongs in %.*s", RIFT_STR_ARG(home.size ? home : only_owner->name));
	if (schema->is_complete && !scope->outer)
		help_with_inner_homes(walk, misplaced, scope->block, node->key);
	return true;
}

static void note_unlisted(RiftWalk *walk, RiftStr owner, RiftStr name, RiftSpan span)
{
	RiftStr pair = rift_format(walk->scratch, "%.*s %.*s", RIFT_STR_ARG(owner), RIFT_STR_ARG(name));
	if (rift_table_add_new(walk->scratch, &walk->noted, pair))
		rift_walk_report(walk, RIFT_DIAG_UNLISTED_NAME, span, "`%.*s` is not known in %.*s, so it was not checked",
		                 RIFT_STR_ARG(name), RIFT_STR_ARG(owner));
}

static bool names_component(const RiftSchema *schema, const RiftNode *node)
{
	const RiftBlock *block = rift_schema_block(schema, node->key);
	return block && block->is_component;
}

/* Entries in the wrong list, components in a component, or a block's fields in a list: each run is one mistake. */
static bool continues_misplaced_run(const RiftWalk *walk, const RiftScope *scope, const RiftNode *previous,
                                    const RiftNode *node)
{
	if (!previous || rift_block_field(scope->block, previous->key))
		return false;
	if (previous->has_block && node->has_block)
		return (previous->child && node->child && rift_str_equal(previous->key, node->key)) ||
		       (names_component(walk->schema, previous) && names_component(walk->schema, node));
	return previous->value_count && node->value_count && is_list_block(scope->block) && !walk->schema->is_complete;
}

/* Text copied from a web page has these between a key and its value. Gives the field of the key before one. */
static const RiftField *report_no_break_space(RiftWalk *walk, const RiftScope *scope, const RiftNode *node)
{
	size_t at = walk->doc->syntax == RIFT_SYNTAX_ENT ? rift_str_find(node->key, RIFT_STR("\xC2\xA0")) : SIZE_MAX;
	const RiftField *meant = at == SIZE_MAX ? NULL : rift_block_field(scope->block, rift_str_slice(node->key, 0, at));
	if (meant)
		rift_help(walk->task,
		          rift_walk_report(walk, RIFT_DIAG_NO_BREAK_SPACE, node->key_span,
		                           "what follows `%.*s` looks like a space, but is a no-break space",
		                           RIFT_STR_ARG(meant->name)),
		          "replace every one in the file with a space or a tab");
	return meant;
}

const RiftField *rift_report_unknown_key(RiftWalk *walk, const RiftScope *scope, const RiftNode *previous,
                                         const RiftNode *node)
{
	const RiftField *meant = report_no_break_space(walk, scope, node);
	if (meant)
		return meant;
	meant = nearest_field(walk, scope->block, node);
	if (meant && (rift_is_slip(node->key, meant->name) || !is_known_somewhere(walk->schema, node->key)))
	{
		report_slip(walk, scope, node, meant);
		return meant;
	}
	if (continues_misplaced_run(walk, scope, previous, node))
		return NULL;
	meant = rift_report_stray_word(walk, scope, previous, node);
	bool is_ent = walk->doc->syntax == RIFT_SYNTAX_ENT;
	bool is_remark = is_ent && !walk->schema->is_complete && is_short_remark(walk, previous, node);
	if (meant || rift_report_remark(walk, node) || (!is_remark && report_misplaced(walk, scope, previous, node)))
		return meant;
	if (is_remark || (is_ent && (!is_name_like(node->key) || is_lone_word(scope, node))))
		report_stray_line(walk, node);
	else if (walk->schema->is_complete)
		help_with_inner_homes(walk, report_no_such_key(walk, scope, node, NULL), scope->block, node->key);
	else
		note_unlisted(walk, rift_scope_title(scope), node->key, node->key_span);
	return NULL;
}

/* The `{` of a node's block, if it starts a later line than the node's. */
static const char *brace_below(const RiftDoc *doc, const RiftNode *node)
{
	RiftStr line, rest = rift_str_slice(doc->source.text, rift_span_end(node->value_span), node->end);
	for (bool is_first = true; rift_str_split(&rest, '\n', &line); is_first = false)
		if (rift_str_starts_with(rift_str_trim(line), RIFT_STR("{")))
			return is_first ? NULL : rift_str_trim(line).data;
	return NULL;
}

bool rift_report_lost_key(RiftWalk *walk, const RiftNode *node)
{
	/* In a game that knows more than its schema, a value such as `Sphere` may name the block's class. */
	bool may_be_class = !walk->schema->is_complete && is_name_like(node->value) && node->value.data[0] <= 'Z';
	const char *brace = walk->doc->syntax == RIFT_SYNTAX_ENT && !may_be_class ? brace_below(walk->doc, node) : NULL;
	if (!brace)
		return false;
	RiftSpan span = {(uint32_t)(brace - walk->doc->source.text.data), 1};
	RiftDiagnostic *lost = rift_report(walk->task, RIFT_DIAG_BLOCK_WITHOUT_KEY,
	                                   rift_source_place(&walk->doc->source, span), "this block has no key");
	rift_help(walk->task, lost, "write what it is on the line above: `%.*s` takes no block", RIFT_STR_ARG(node->key));
	return true;
}

void rift_report_unknown_class(RiftWalk *walk, const RiftField *field, const RiftNode *node)
{
	RiftSuggestion suggestion = {.wanted = node->value};
	for (size_t i = 0; i < field->classes.count; i++)
		if (walk->schema->is_complete || rift_is_slip(node->value, field->classes.items[i]->name))
			rift_suggestion_offer(&suggestion, field->classes.items[i]->name);
	if (!walk->schema->is_complete && !suggestion.best.size)
	{
		if (node->value.size)
			note_unlisted(walk, node->key, node->value, node->value_span);
		return;
	}
	RiftDiagnostic *unknown =
	    rift_walk_report(walk, RIFT_DIAG_UNKNOWN_VALUE, node->value_span, "`%.*s` is not a kind of `%.*s`",
	                     RIFT_STR_ARG(node->value), RIFT_STR_ARG(node->key));
	if (!rift_suggest(walk->task, unknown, suggestion.best))
		rift_help(walk->task, unknown, "is it one such as `%.*s`?", RIFT_STR_ARG(field->classes.items[0]->name));
}
