/* Changes to a JSON file, where a key that is repeated is an array, and commas must stay between entries. */
#include "doc/splicer.h"

static char char_before(RiftStr text, size_t at)
{
	at = rift_before_spaces(text, at);
	return (char)(at ? text.data[at - 1] : '\0');
}

static size_t start_of(RiftStr text, const RiftNode *node)
{
	if (!node->has_block)
		return node->value_count ? node->value_span.offset : node->end - strlen("null");
	size_t at = node->key_span.offset;
	if (text.data[at] == '{')
		return at;
	at += node->key_span.length;
	return at + strcspn(text.data + at, "{");
}

static bool is_in_array(RiftStr text, const RiftNode *node)
{
	return char_before(text, start_of(text, node)) != ':';
}

/* By JSON's grammar, which refuses the `.5`, `5.`, `+5` and `05` that riftmod reads. */
static bool is_number(RiftStr text)
{
	RiftStr digits = rift_str_slice(text, rift_str_starts_with(text, RIFT_STR("-")), SIZE_MAX);
	size_t dot = rift_str_find(digits, RIFT_STR("."));
	return rift_parse_number(text, &(double){0}) && rift_is_digit(digits.data[0]) &&
	       !(digits.size > 1 && digits.data[0] == '0' && rift_is_digit(digits.data[1])) &&
	       (dot == SIZE_MAX || (dot + 1 < digits.size && rift_is_digit(digits.data[dot + 1])));
}

static size_t count_numbers(RiftStr text)
{
	size_t count = 0;
	for (RiftStr word; rift_str_split(&text, ' ', &word); count++)
		if (!is_number(word))
			return 0;
	return count;
}

static void write_scalar(RiftBuffer *out, const RiftNewNode *node)
{
	RiftStr rest = node->value;
	size_t count = node->is_text ? 0 : count_numbers(rest);
	if (count == 1 || (!node->is_text && (rift_str_is(rest, "true") || rift_str_is(rest, "false"))))
		rift_append_str(out, rest);
	else if (count == 0)
		rift_append_json_string(out, rest);
	else
	{
		for (RiftStr number; rift_str_split(&rest, ' ', &number);)
			rift_append_format(out, "%s%.*s", number.data == node->value.data ? "[" : ", ", RIFT_STR_ARG(number));
		rift_append_char(out, ']');
	}
}

static void write_value(RiftSplicer *splicer, const RiftNewNode *node, RiftSpliceLayout layout);

/* Writes the list that starts with `node`, and gives what follows it. */
static const RiftNewNode *write_array(RiftSplicer *splicer, const RiftNewNode *node, RiftSpliceLayout layout)
{
	const RiftNewNode *first = node;
	layout.has_lines &= node->has_block;
	RiftSpliceLayout inner = rift_splicer_deeper(splicer, layout);
	for (; node && rift_str_equal(node->key, first->key); node = node->next)
	{
		rift_append(&splicer->out, node == first ? "[" : ",");
		rift_splicer_break(splicer, inner, node == first ? "" : " ");
		write_value(splicer, node, inner);
	}
	rift_splicer_break(splicer, layout, "");
	rift_append_char(&splicer->out, ']');
	return node;
}

static const RiftNewNode *write_member(RiftSplicer *splicer, const RiftNewNode *node, RiftSpliceLayout layout)
{
	rift_append_json_string(&splicer->out, node->key);
	rift_append(&splicer->out, ": ");
	if (node->is_list)
		return write_array(splicer, node, layout);
	write_value(splicer, node, layout);
	return node->next;
}

static void write_value(RiftSplicer *splicer, const RiftNewNode *node, RiftSpliceLayout layout)
{
	if (!node->has_block)
	{
		write_scalar(&splicer->out, node);
		return;
	}
	RiftNewNode label = {RIFT_STR("$value"), node->value, .next = node->child, .is_text = true};
	const RiftNewNode *first = node->value.size ? &label : node->child;
	RiftSpliceLayout inner = rift_splicer_deeper(splicer, layout);
	rift_append_char(&splicer->out, '{');
	for (const RiftNewNode *member = first; member; member = write_member(splicer, member, inner))
	{
		rift_append(&splicer->out, member == first ? "" : ",");
		rift_splicer_break(splicer, inner, member == first ? "" : " ");
	}
	if (first)
		rift_splicer_break(splicer, layout, "");
	rift_append_char(&splicer->out, '}');
}

static bool spans_lines(RiftStr text)
{
	return rift_str_has(rift_str_trim(text), "\n");
}

/* For an object that has no member to go by. */
static RiftSpliceLayout layout_of_empty(const RiftSplicer *splicer, size_t at)
{
	return (RiftSpliceLayout){spans_lines(splicer->text), rift_splicer_layout(splicer, at).indent};
}

/* The root runs on to the end of the file. */
static size_t closing_brace(RiftStr text, const RiftNode *object)
{
	size_t at = object->end - 1;
	while (at && text.data[at] != '}')
		at--;
	return at;
}

static void add_member(RiftSplicer *splicer, const RiftNode *parent, const RiftNewNode *added)
{
	RiftStr text = splicer->text;
	size_t start = start_of(text, parent), first = rift_after_spaces(text, start + 1);
	if (!parent->has_block || first == closing_brace(text, parent))
	{
		RiftNewNode member = *added, object = {.child = &member, .has_block = true};
		rift_splicer_cut(splicer, start, parent->has_block ? first + 1 : parent->end);
		write_value(splicer, &object, layout_of_empty(splicer, start));
		return;
	}
	RiftSpliceLayout layout = rift_splicer_layout(splicer, first);
	size_t last = rift_before_spaces(text, closing_brace(text, parent));
	rift_splicer_cut(splicer, last, last);
	rift_append_char(&splicer->out, ',');
	rift_splicer_break(splicer, layout, " ");
	write_member(splicer, added, layout);
}

/* A value that stands alone becomes an array. */
static void add_beside(RiftSplicer *splicer, const RiftNode *twin, const RiftNewNode *added, bool goes_first)
{
	size_t start = start_of(splicer->text, twin);
	bool is_alone = !is_in_array(splicer->text, twin);
	RiftSpliceLayout beside = rift_splicer_layout(splicer, start);
	RiftSpliceLayout inside = {spans_lines(rift_str_slice(splicer->text, start, twin->end)), beside.indent};
	rift_splicer_cut(splicer, start, start);
	rift_append(&splicer->out, is_alone ? "[" : "");
	if (goes_first)
		write_value(splicer, added, inside);
	else
		rift_splicer_cut(splicer, twin->end, twin->end);
	rift_append_char(&splicer->out, ',');
	rift_splicer_break(splicer, beside, " ");
	if (goes_first)
		rift_splicer_cut(splicer, twin->end, twin->end);
	else
		write_value(splicer, added, inside);
	rift_append(&splicer->out, is_alone ? "]" : "");
}

/* The `[` of a member such as `"tag": []`, which the tree does not show. SIZE_MAX if there is none. */
static size_t find_empty_array(RiftSplicer *splicer, const RiftNode *parent, RiftStr key)
{
	RiftStr text = splicer->text;
	RiftBuffer quoted = {.arena = splicer->out.arena};
	rift_append_json_string(&quoted, key);
	const RiftNode *child = parent->child;
	for (size_t at = start_of(text, parent); at < parent->end; at++)
	{
		for (; child && at >= start_of(text, child); child = child->next)
			at = child->end;
		if (!rift_str_starts_with(rift_str_slice(text, at, SIZE_MAX), rift_buffer_text(&quoted)))
			continue;
		size_t colon = rift_after_spaces(text, at + quoted.size), open = rift_after_spaces(text, colon + 1);
		if (text.data[colon] == ':' && text.data[open] == '[' && text.data[rift_after_spaces(text, open + 1)] == ']')
			return open;
	}
	return SIZE_MAX;
}

static void add(RiftSplicer *splicer, const RiftNode *parent, const RiftNewNode *added, const RiftNode *next)
{
	const RiftNode *twin = next ? next : rift_last_named(parent, added->key);
	size_t empty = twin ? SIZE_MAX : find_empty_array(splicer, parent, added->key);
	if (twin)
		add_beside(splicer, twin, added, next != NULL);
	else if (empty == SIZE_MAX)
		add_member(splicer, parent, added);
	else
	{
		rift_splicer_cut(splicer, empty, rift_after_spaces(splicer->text, empty + 1) + 1);
		write_array(splicer, added, layout_of_empty(splicer, empty));
	}
}

static void set(RiftSplicer *splicer, const RiftNode *node, const RiftNewNode *changed)
{
	if (node->has_block && !node->value_count)
	{
		add_member(splicer, node, &(RiftNewNode){RIFT_STR("$value"), changed->value, .is_text = true});
		return;
	}
	RiftSpan old = node->value_count ? node->value_span : rift_node_extent(splicer->doc, node);
	rift_splicer_cut(splicer, old.offset, old.offset + old.length);
	write_scalar(&splicer->out, changed);
}

/* The only entry of an array takes the array with it. */
static void remove_node(RiftSplicer *splicer, const RiftNode *node)
{
	RiftStr text = splicer->text;
	size_t start = start_of(text, node), end = node->end;
	while (char_before(text, start) == '[' && text.data[rift_after_spaces(text, end)] == ']')
	{
		start = rift_before_spaces(text, start) - 1;
		end = rift_after_spaces(text, end) + 1;
	}
	start = char_before(text, start) == ':' ? node->key_span.offset : start;
	size_t before = rift_before_spaces(text, start), after = rift_after_spaces(text, end);
	if (text.data[after] == ',')
		rift_splicer_cut(splicer, start, rift_after_spaces(text, after + 1));
	else if (char_before(text, start) == ',')
		rift_splicer_cut(splicer, before - 1, end);
	else
		rift_splicer_cut(splicer, before, after);
}

static void write_file(RiftSplicer *splicer, const RiftNewNode *node)
{
	RiftNewNode member = *node;
	write_value(splicer, &(RiftNewNode){.child = &member, .has_block = true}, (RiftSpliceLayout){.has_lines = true});
	rift_append(&splicer->out, splicer->line_end);
}

const RiftSpliceSyntax rift_json_splices = {start_of, set, add, remove_node, write_file};
