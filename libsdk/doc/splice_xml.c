/* Changes to an XML file, where a value is an attribute or an element's text. */
#include "base/utf8.h"
#include "doc/splicer.h"

static bool is_element(RiftStr text, const RiftNode *node)
{
	return text.data[node->end - 1] == '>';
}

static size_t tag_start(RiftStr text, size_t inside)
{
	while (text.data[inside] != '<')
		inside--;
	return inside;
}

static size_t start_of(RiftStr text, const RiftNode *node)
{
	return is_element(text, node) ? tag_start(text, node->key_span.offset) : node->key_span.offset;
}

/* The `>` or `/>` of an element's start tag. */
static size_t attributes_end(RiftStr text, const RiftNode *element)
{
	const char *at = text.data + start_of(text, element);
	while (*(at += strcspn(at, "\"'/>")) == '"' || *at == '\'')
		at = strchr(at + 1, *at) + 1;
	return (size_t)(at - text.data);
}

static bool is_name(RiftStr key)
{
	for (size_t i = 0; i < key.size; i++)
		if (!rift_is_letter(key.data[i]) && !(i && (rift_is_digit(key.data[i]) || strchr("_-.", key.data[i]))))
			return false;
	return key.size > 0;
}

/* A file in a code page, or one that says it is, gets other letters than ASCII by their numbers. */
static bool takes_utf8(RiftStr text)
{
	RiftStr declaration = rift_str_slice(text, 0, rift_str_find(text, RIFT_STR(">")));
	size_t at = rift_str_find(declaration, RIFT_STR("encoding="));
	size_t name = at + strlen("encoding='");
	return rift_utf8_valid_size(text) == text.size &&
	       (at == SIZE_MAX || rift_str_starts_with_nocase(rift_str_slice(text, name, SIZE_MAX), RIFT_STR("utf")));
}

static void write_text(RiftSplicer *splicer, RiftStr text)
{
	RiftBuffer escaped = {.arena = splicer->out.arena};
	rift_append_markup_text(&escaped, text);
	RiftStr rest = rift_buffer_text(&escaped);
	if (rift_utf8_length(rest) == rest.size || takes_utf8(splicer->text))
		rift_append_str(&splicer->out, rest);
	else
		while (rest.size)
		{
			int character = rift_utf8_next(&rest);
			rift_append_format(&splicer->out, character < 0x80 ? "%c" : "&#%d;", character);
		}
}

static void write_attribute(RiftSplicer *splicer, RiftStr key, RiftStr value)
{
	rift_append_format(&splicer->out, "%.*s=\"", RIFT_STR_ARG(key));
	write_text(splicer, value);
	rift_append_char(&splicer->out, '"');
}

static void append_attribute(RiftSplicer *splicer, RiftStr key, RiftStr value)
{
	rift_append_char(&splicer->out, ' ');
	write_attribute(splicer, key, value);
}

static bool suits_attribute(const RiftNewNode *node)
{
	return !node->has_block && !node->is_list && is_name(node->key);
}

static void write_element(RiftSplicer *splicer, const RiftNewNode *node, RiftSpliceLayout layout)
{
	RiftStr name = is_name(node->key) ? node->key : RIFT_STR("entry");
	RiftSpliceLayout inner = rift_splicer_deeper(splicer, layout);
	bool has_content = !node->has_block;
	rift_append_format(&splicer->out, "<%.*s", RIFT_STR_ARG(name));
	if (!is_name(node->key))
		append_attribute(splicer, RIFT_STR("_key"), node->key);
	if (node->has_block && node->value.size)
		append_attribute(splicer, RIFT_STR("_value"), node->value);
	for (const RiftNewNode *child = node->child; child; child = child->next)
		if (suits_attribute(child))
			append_attribute(splicer, child->key, child->value);
		else
			has_content = true;
	rift_append(&splicer->out, has_content ? ">" : "/>");
	if (!has_content)
		return;
	for (const RiftNewNode *child = node->child; child; child = child->next)
		if (!suits_attribute(child))
		{
			rift_splicer_break(splicer, inner, "");
			write_element(splicer, child, inner);
		}
	if (node->has_block)
		rift_splicer_break(splicer, layout, "");
	else
		write_text(splicer, node->value);
	rift_append_format(&splicer->out, "</%.*s>", RIFT_STR_ARG(name));
}

/* On a line of its own, if the last one has one. */
static void add_attribute(RiftSplicer *splicer, const RiftNode *element, RiftStr key, RiftStr value)
{
	RiftSpliceLayout layout = {0};
	RIFT_EACH_CHILD (child, element)
		if (!is_element(splicer->text, child))
			layout = rift_splicer_layout(splicer, child->key_span.offset);
	size_t at = rift_before_spaces(splicer->text, attributes_end(splicer->text, element));
	rift_splicer_cut(splicer, at, at);
	rift_splicer_break(splicer, layout, " ");
	write_attribute(splicer, key, value);
}

/* Goes to the end of an element's content. What is appended next is its last, and close_element follows. */
static void open_element(RiftSplicer *splicer, const RiftNode *element)
{
	RiftStr text = splicer->text;
	size_t end = attributes_end(text, element);
	bool is_empty = text.data[end] == '/';
	rift_splicer_cut(splicer, rift_before_spaces(text, is_empty ? end : tag_start(text, element->end - 1)),
	                 element->end);
	rift_append(&splicer->out, is_empty ? ">" : "");
}

static void close_element(RiftSplicer *splicer, const RiftNode *element)
{
	const char *name = splicer->text.data + start_of(splicer->text, element) + 1;
	rift_append_format(&splicer->out, "</%.*s>", (int)strcspn(name, " \t\r\n/>"), name);
}

static void set(RiftSplicer *splicer, const RiftNode *node, const RiftNewNode *changed)
{
	RiftSpan old = node->value_span;
	if (node->value_count)
	{
		uint32_t quote = !is_element(splicer->text, node) || old.offset < attributes_end(splicer->text, node);
		rift_splicer_cut(splicer, old.offset + quote, old.offset + old.length - quote);
		write_text(splicer, changed->value);
	}
	else if (node->has_block || changed->has_block)
		add_attribute(splicer, node, RIFT_STR("_value"), changed->value);
	else
	{
		open_element(splicer, node);
		write_text(splicer, changed->value);
		close_element(splicer, node);
	}
}

/* Whether the author gives this element's single values as elements too. */
static bool prefers_elements(RiftStr text, const RiftNode *element)
{
	return element->child && is_element(text, element->child) && element->child->value_count &&
	       !rift_next_named(element->child);
}

static void add_last_element(RiftSplicer *splicer, const RiftNode *parent, const RiftNewNode *added)
{
	RiftSpliceLayout outer = rift_splicer_layout(splicer, start_of(splicer->text, parent));
	RiftSpliceLayout inner = rift_splicer_deeper(splicer, outer);
	RIFT_EACH_CHILD (child, parent)
		if (is_element(splicer->text, child))
			inner = rift_splicer_layout(splicer, start_of(splicer->text, child));
	outer.has_lines = inner.has_lines;
	open_element(splicer, parent);
	rift_splicer_break(splicer, inner, "");
	write_element(splicer, added, inner);
	rift_splicer_break(splicer, outer, "");
	close_element(splicer, parent);
}

static void add(RiftSplicer *splicer, const RiftNode *parent, const RiftNewNode *added, const RiftNode *next)
{
	RiftStr text = splicer->text;
	const RiftNode *twin = next && is_element(text, next) ? next : rift_last_named(parent, added->key);
	if (twin && is_element(text, twin))
	{
		size_t start = start_of(text, twin), at = twin == next ? start : twin->end;
		RiftSpliceLayout layout = rift_splicer_layout(splicer, start);
		rift_splicer_cut(splicer, at, at);
		if (twin != next)
			rift_splicer_break(splicer, layout, "");
		write_element(splicer, added, layout);
		if (twin == next)
			rift_splicer_break(splicer, layout, "");
	}
	else if (!twin && suits_attribute(added) && !prefers_elements(text, parent))
		add_attribute(splicer, parent, added->key, added->value);
	else
		add_last_element(splicer, parent, added);
}

/* A file needs an outer element, so an empty `riftmod` takes the place of the last. */
static void remove_node(RiftSplicer *splicer, const RiftNode *node)
{
	RiftStr text = splicer->text;
	size_t start = start_of(text, node);
	bool is_outermost =
	    node == splicer->doc->root.child && !rift_str_has(rift_str_slice(text, node->end, SIZE_MAX), "</riftmod");
	rift_splicer_cut(splicer, is_outermost ? start : rift_before_spaces(text, start), node->end);
	rift_append(&splicer->out, is_outermost ? "<riftmod/>" : "");
}

static void write_file(RiftSplicer *splicer, const RiftNewNode *node)
{
	write_element(splicer, node, (RiftSpliceLayout){.has_lines = true});
	rift_append(&splicer->out, splicer->line_end);
}

const RiftSpliceSyntax rift_xml_splices = {start_of, set, add, remove_node, write_file};
