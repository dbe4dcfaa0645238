#include "doc/patch.h"

#include "base/suggest.h"

#define MOST_ADDED_NODES 2000000
#define MOST_WORK 2000000000

typedef enum Kind
{
	SET,
	REPLACE,
	REMOVE,
	ADD,
	BEFORE,
	AFTER,
	IN
} Kind;

static const struct Form
{
	const char *key;
	size_t fewest_tokens, most_tokens;
	bool has_block;
	const char *example;
} forms[] = {
    [SET] = {"set", 2, SIZE_MAX, false, "set \"PATH\" \"VALUE\""},
    [REPLACE] = {"replace", 2, 2, false, "replace \"OLD\" \"NEW\""},
    [REMOVE] = {"remove", 1, 1, false, "remove \"PATH\""},
    [ADD] = {"add", 0, 1, true, "add \"PATH\" { ... }"},
    [BEFORE] = {"before", 1, 1, true, "before \"PATH\" { ... }"},
    [AFTER] = {"after", 1, 1, true, "after \"PATH\" { ... }"},
    [IN] = {"in", 1, 1, true, "in \"PATH\" { ... }"},
};

struct RiftOperation
{
	Kind kind;
	RiftSelector selector;
	/* The first token: a path, or the value to replace. */
	RiftStr subject;
	RiftPlace place;
	/* The new value, or the block of new nodes. */
	const RiftEdit *content;
	bool is_plain_value;
	size_t node_count;
	RiftOperations inner;
};

typedef struct Reader
{
	RiftArena *arena;
	RiftDoc *doc;
	RiftTask *task;
} Reader;

static const RiftPlace *keep_place(const Reader *reader, RiftSpan span)
{
	RiftPlace place = rift_source_place(&reader->doc->source, span);
	return rift_alloc_copy(reader->arena, &place, 1, sizeof place);
}

static size_t give_causes(const Reader *reader, RiftEdit *edit, const RiftNode *node)
{
	size_t count = 1;
	edit->cause = keep_place(reader, node->value_span);
	RiftEdit *child = edit->child;
	for (node = node->child; node && child; node = node->next, child = child->next)
		count += give_causes(reader, child, node);
	return count;
}

/* What follows the path is read as a line of its own, so that it can have a type or several tokens. */
static void read_value(const Reader *reader, RiftOperation *operation, const RiftNode *node, RiftSpan first)
{
	RiftSpan span = rift_span_from(first.offset, rift_span_end(node->value_span));
	RiftStr written = rift_span_text(reader->doc->source.text, span);
	RiftDoc *line = rift_edit_read_back(reader->arena, rift_format(reader->arena, "key %.*s", RIFT_STR_ARG(written)));
	const RiftNode *value = line->root.child ? line->root.child : &line->root;
	RiftEdit *content = rift_edit_from(reader->arena, line, value);
	content->cause = keep_place(reader, span);
	operation->content = content;
	operation->is_plain_value = value->value_count == 1 && value->type == RIFT_UNTYPED;
}

static void report_unknown_key(const Reader *reader, const RiftNode *node)
{
	RiftSuggestion suggestion = {.wanted = node->key};
	for (size_t i = 0; i < RIFT_COUNT(forms); i++)
		rift_suggestion_offer(&suggestion, rift_str(forms[i].key));
	RiftDiagnostic *fault = rift_report(reader->task, RIFT_DIAG_BAD_PATCH, rift_key_place(reader->doc, node),
	                                    "a patch has no `%.*s` here", RIFT_STR_ARG(node->key));
	if (!rift_suggest(reader->task, fault, suggestion.best))
		rift_help(reader->task, fault, "its changes are `set`, `replace`, `remove`, `add`, `before`, `after` and `in`");
}

static bool read_path(const Reader *reader, RiftOperation *operation, RiftToken token)
{
	operation->subject = token.text;
	operation->place = *keep_place(reader, token.span);
	RiftStr path =
	    operation->kind == REPLACE ? rift_format(reader->arena, "**.*[=%.*s]", RIFT_STR_ARG(token.text)) : token.text;
	const char *fault = rift_selector_parse(reader->arena, path, &operation->selector);
	if (!fault && operation->kind != ADD && operation->kind != IN &&
	    rift_str_is(operation->selector.items[operation->selector.count - 1]->key, "**"))
		fault = "a key must follow `**`";
	if (fault)
		rift_report(reader->task, RIFT_DIAG_BAD_PATH, operation->place, "in this path, %s", fault);
	return !fault;
}

/* NULL after reporting. */
static RiftOperation *read_operation(const Reader *reader, const RiftNode *node, Kind kind)
{
	const struct Form *form = &forms[kind];
	RiftTokens tokens = node->value_count ? rift_node_tokens(reader->arena, reader->doc, node) : (RiftTokens){0};
	RiftOperation *operation = RIFT_NEW(reader->arena, RiftOperation, 1);
	operation->kind = kind;
	operation->place = rift_key_place(reader->doc, node);
	if (tokens.count < form->fewest_tokens || tokens.count > form->most_tokens || node->has_block != form->has_block)
	{
		rift_report(reader->task, RIFT_DIAG_BAD_PATCH, operation->place, "this is written `%s`", form->example);
		return NULL;
	}
	if (tokens.count && !read_path(reader, operation, tokens.items[0]))
		return NULL;
	if (tokens.count > 1)
		read_value(reader, operation, node, tokens.items[1].span);
	else if (kind == IN)
		operation->inner = rift_operations_read(reader->arena, reader->doc, node, NULL, reader->task);
	else if (form->has_block)
	{
		RiftEdit *content = rift_edit_from(reader->arena, reader->doc, node);
		operation->node_count = give_causes(reader, content, node);
		operation->content = content;
	}
	return operation;
}

RiftOperations rift_operations_read(RiftArena *arena, RiftDoc *doc, const RiftNode *block, const char *other_keys,
                                    RiftTask *task)
{
	Reader reader = {arena, doc, task};
	RiftOperations operations = {0};
	RIFT_EACH_CHILD (node, block)
	{
		size_t kind = 0;
		while (kind < RIFT_COUNT(forms) && !rift_str_is(node->key, forms[kind].key))
			kind++;
		RiftOperation *operation = kind < RIFT_COUNT(forms) ? read_operation(&reader, node, (Kind)kind) : NULL;
		if (operation)
			RIFT_PUSH(arena, &operations, operation);
		else if (kind == RIFT_COUNT(forms) && !rift_str_is_among(node->key, other_keys))
			report_unknown_key(&reader, node);
	}
	return operations;
}

static void stop_if(RiftPatching *patching, const RiftOperation *operation, bool is_over, const char *what)
{
	if (is_over && !patching->is_over_limit)
		rift_report(patching->task, RIFT_DIAG_OVER_LIMIT, operation->place, "by here, the patches to one file %s",
		            what);
	patching->is_over_limit |= is_over;
}

static void add_nodes(RiftPatching *patching, const RiftOperation *operation, RiftEdit *block, RiftEdit *next)
{
	RiftFinder *finder = &patching->selecting.finder;
	size_t depth = 0;
	for (const RiftEdit *outer = block; outer; outer = outer->parent)
		depth++;
	patching->added_count += operation->node_count;
	stop_if(patching, operation, depth > RIFT_MAX_DEPTH, "nest more than 200 blocks");
	stop_if(patching, operation, patching->added_count > MOST_ADDED_NODES, "add more than 2 million lines");
	RIFT_EACH_EDIT (node, operation->content)
		rift_finder_insert(finder, block, rift_edit_clone(finder->arena, node), next);
}

static void change(RiftPatching *patching, const RiftOperation *operation, RiftEdit *node)
{
	patching->has_changed = true;
	if (operation->kind == REMOVE)
		rift_finder_remove(&patching->selecting.finder, node);
	else if (operation->kind == ADD)
		add_nodes(patching, operation, node, NULL);
	else if (operation->kind == BEFORE || operation->kind == AFTER)
		add_nodes(patching, operation, node->parent, operation->kind == BEFORE ? node : node->next);
	else
	{
		rift_finder_set(&patching->selecting.finder, node, operation->content->value, operation->content->cause);
		if (!operation->is_plain_value)
			node->written_value = operation->content->written_value;
	}
}

void rift_operations_apply(RiftPatching *patching, RiftOperations operations, RiftEdits tops)
{
	RiftArena scratch = {0};
	for (size_t i = 0; i < operations.count && !patching->is_over_limit; i++, rift_arena_reset(&scratch))
	{
		const RiftOperation *operation = operations.items[i];
		RiftEdits picked = rift_select(&patching->selecting, &scratch, tops, operation->selector);
		stop_if(patching, operation, patching->selecting.finder.work > MOST_WORK, "look at more than 2 billion lines");
		if (operation->kind == IN)
			rift_operations_apply(patching, operation->inner, picked);
		for (size_t j = 0; operation->kind != IN && j < picked.count && !patching->is_over_limit; j++)
			change(patching, operation, picked.items[j]);
	}
	rift_arena_free(&scratch);
}

static void report_unused(const RiftOperation *operation, size_t step, RiftStr target, RiftTask *task)
{
	const RiftSelectorStep *missing = operation->selector.items[step];
	RiftStr found = rift_str_slice(
	    operation->subject, 0, step ? (size_t)(missing->text.data - operation->selector.items[0]->text.data) - 1 : 0);
	if (operation->kind == REPLACE)
	{
		rift_report(task, RIFT_DIAG_TARGET_GONE, operation->place, "`%.*s` has no value `%.*s`", RIFT_STR_ARG(target),
		            RIFT_STR_ARG(operation->subject));
		return;
	}
	RiftDiagnostic *gone =
	    rift_report(task, RIFT_DIAG_TARGET_GONE, operation->place, "`%.*s` has no `%.*s`%s%.*s%s", RIFT_STR_ARG(target),
	                RIFT_STR_ARG(missing->text), step ? " in `" : "", RIFT_STR_ARG(found), step ? "`" : "");
	if (operation->kind == SET && !missing->conditions.count)
		rift_help(task, gone, "what is left to its default, or comes from a base blueprint, is given with `add`");
}

void rift_operations_report_unused(RiftOperations operations, RiftStr target, RiftTask *task)
{
	for (size_t i = 0; i < operations.count; i++)
	{
		const RiftOperation *operation = operations.items[i];
		size_t step = 0;
		while (step < operation->selector.count && operation->selector.items[step]->has_matched)
			step++;
		if (step < operation->selector.count)
			report_unused(operation, step, target, task);
		else
			rift_operations_report_unused(operation->inner, target, task);
	}
}
