#include "workshop/markdown.h"

#include <cmark.h>

enum
{
	MAX_DEPTH = 100
};

typedef struct Tags
{
	const char *open, *close;
} Tags;

typedef struct Dialect
{
	Tags nodes[CMARK_NODE_LAST_INLINE + 1];
	Tags numbered_list, headings[3], table, row, head_cell, cell;
	/* Around the address, and then after the text. */
	Tags link_target, image_target;
	const char *link_end;
} Dialect;

static const Dialect dialects[] = {
    [RIFT_BBCODE] = {.nodes = {[CMARK_NODE_BLOCK_QUOTE] = {"[quote]", "[/quote]\n"},
                               [CMARK_NODE_LIST] = {"[list]\n", "[/list]\n"},
                               [CMARK_NODE_ITEM] = {"[*]", ""},
                               [CMARK_NODE_CODE_BLOCK] = {"[code]", "[/code]\n"},
                               [CMARK_NODE_PARAGRAPH] = {"", "\n"},
                               [CMARK_NODE_THEMATIC_BREAK] = {"[hr][/hr]\n", ""},
                               [CMARK_NODE_SOFTBREAK] = {" ", ""},
                               [CMARK_NODE_LINEBREAK] = {"\n", ""},
                               [CMARK_NODE_EMPH] = {"[i]", "[/i]"},
                               [CMARK_NODE_STRONG] = {"[b]", "[/b]"}},
                     .numbered_list = {"[olist]\n", "[/olist]\n"},
                     .headings = {{"[h1]", "[/h1]\n"}, {"[h2]", "[/h2]\n"}, {"[h3]", "[/h3]\n"}},
                     .table = {"[table]\n", "[/table]\n"},
                     .row = {"[tr]", "[/tr]\n"},
                     .head_cell = {"[th]", "[/th]"},
                     .cell = {"[td]", "[/td]"},
                     .link_target = {"[url=", "]"},
                     .image_target = {"[img]", "[/img]"},
                     .link_end = "[/url]"},
    [RIFT_HTML] = {.nodes = {[CMARK_NODE_BLOCK_QUOTE] = {"<blockquote>", "</blockquote>\n"},
                             [CMARK_NODE_LIST] = {"<ul>\n", "</ul>\n"},
                             [CMARK_NODE_ITEM] = {"<li>", "</li>\n"},
                             [CMARK_NODE_CODE_BLOCK] = {"<pre>", "</pre>\n"},
                             [CMARK_NODE_PARAGRAPH] = {"<p>", "</p>\n"},
                             [CMARK_NODE_THEMATIC_BREAK] = {"<hr>\n", ""},
                             [CMARK_NODE_SOFTBREAK] = {" ", ""},
                             [CMARK_NODE_LINEBREAK] = {"<br>", ""},
                             [CMARK_NODE_CODE] = {"<code>", "</code>"},
                             [CMARK_NODE_EMPH] = {"<em>", "</em>"},
                             [CMARK_NODE_STRONG] = {"<strong>", "</strong>"}},
                   .numbered_list = {"<ol>\n", "</ol>\n"},
                   .headings = {{"<h1>", "</h1>\n"}, {"<h2>", "</h2>\n"}, {"<h3>", "</h3>\n"}},
                   .table = {"<table>\n", "</table>\n"},
                   .row = {"<tr>", "</tr>\n"},
                   .head_cell = {"<th>", "</th>"},
                   .cell = {"<td>", "</td>"},
                   .link_target = {"<a href=\"", "\">"},
                   .image_target = {"<img src=\"", "\">"},
                   .link_end = "</a>"},
};

typedef struct Writer
{
	RiftBuffer out;
	RiftMarkup markup;
	const Dialect *dialect;
	RiftStrList lines;
	size_t depth;
} Writer;

/* A text that could close a `noparse` has each of its brackets in one of its own. */
void rift_append_verbatim(RiftBuffer *out, RiftStr text, RiftMarkup markup)
{
	if (markup == RIFT_HTML)
		rift_append_markup_text(out, text);
	else if (!rift_str_has(text, "["))
		rift_append_str(out, text);
	else if (!rift_str_has(text, "[/"))
		rift_append_format(out, "[noparse]%.*s[/noparse]", RIFT_STR_ARG(text));
	else
		for (RiftStr part; rift_str_split(&text, '[', &part);)
			rift_append_format(out, "%.*s%s", RIFT_STR_ARG(part), text.data ? "[noparse][[/noparse]" : "");
}

static bool is_on_the_web(RiftStr address)
{
	return rift_str_starts_with_nocase(address, RIFT_STR("http://")) ||
	       rift_str_starts_with_nocase(address, RIFT_STR("https://"));
}

static void write_address(Writer *writer, RiftStr address, Tags around)
{
	rift_append(&writer->out, around.open);
	for (size_t i = 0; i < address.size; i++)
		if ((unsigned char)address.data[i] <= ' ' || strchr("\"'<>[\\]", address.data[i]))
			rift_append_format(&writer->out, "%%%02X", (unsigned)(unsigned char)address.data[i]);
		else
			rift_append_verbatim(&writer->out, rift_str_slice(address, i, i + 1), writer->markup);
	rift_append(&writer->out, around.close);
}

static void write_without_comments(Writer *writer, RiftStr html)
{
	while (html.size)
	{
		size_t start = rift_str_find(html, RIFT_STR("<!--"));
		rift_append_verbatim(&writer->out, rift_str_slice(html, 0, start), writer->markup);
		html = rift_str_slice(html, start, SIZE_MAX);
		size_t end = rift_str_find(html, RIFT_STR("-->"));
		html = rift_str_slice(html, end == SIZE_MAX ? end : end + 3, SIZE_MAX);
	}
}

static Tags tags_of(const Writer *writer, cmark_node *node)
{
	cmark_node_type type = cmark_node_get_type(node);
	if (type == CMARK_NODE_HEADING)
		return writer->dialect->headings[RIFT_MIN(cmark_node_get_heading_level(node), 3) - 1];
	if (cmark_node_get_list_type(node) == CMARK_ORDERED_LIST)
		return writer->dialect->numbered_list;
	bool is_bare = writer->markup == RIFT_HTML && type == CMARK_NODE_PARAGRAPH &&
	               cmark_node_get_list_tight(cmark_node_parent(cmark_node_parent(node)));
	return is_bare || !writer->dialect->nodes[type].open ? (Tags){"", ""} : writer->dialect->nodes[type];
}

static void write_node(Writer *writer, cmark_node *node);

static void write_children(Writer *writer, cmark_node *parent)
{
	writer->depth++;
	for (cmark_node *node = cmark_node_first_child(parent); node && writer->depth < MAX_DEPTH;
	     node = cmark_node_next(node))
		write_node(writer, node);
	writer->depth--;
}

static void write_link(Writer *writer, cmark_node *node)
{
	RiftStr address = rift_str(cmark_node_get_url(node));
	if (!is_on_the_web(address))
		write_children(writer, node);
	else if (cmark_node_get_type(node) == CMARK_NODE_IMAGE)
		write_address(writer, address, writer->dialect->image_target);
	else
	{
		write_address(writer, address, writer->dialect->link_target);
		write_children(writer, node);
		rift_append(&writer->out, writer->dialect->link_end);
	}
}

static void write_node(Writer *writer, cmark_node *node)
{
	cmark_node_type type = cmark_node_get_type(node);
	RiftStr literal = rift_str(cmark_node_get_literal(node));
	Tags tags = tags_of(writer, node);
	rift_append(&writer->out, tags.open);
	if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE)
		write_link(writer, node);
	else if (type == CMARK_NODE_HTML_BLOCK || type == CMARK_NODE_HTML_INLINE)
		write_without_comments(writer, rift_str_trim(literal));
	else if (literal.size)
		rift_append_verbatim(&writer->out, literal, writer->markup);
	else
		write_children(writer, node);
	rift_append(&writer->out, tags.close);
}

static cmark_node *parse(RiftStr markdown)
{
	return cmark_parse_document(markdown.data, markdown.size, CMARK_OPT_VALIDATE_UTF8);
}

/* A character in front keeps a cell such as `-` or `# 1` from being read as a block. */
static void write_cell(Writer *writer, RiftStr text, Tags tags)
{
	cmark_node *document = parse(rift_format(writer->out.arena, "|%.*s", RIFT_STR_ARG(rift_str_trim(text))));
	cmark_node *paragraph = cmark_node_first_child(document), *first = cmark_node_first_child(paragraph);
	rift_append(&writer->out, tags.open);
	rift_append_verbatim(&writer->out, rift_str_slice(rift_str(cmark_node_get_literal(first)), 1, SIZE_MAX),
	                     writer->markup);
	cmark_node_free(first);
	write_children(writer, paragraph);
	rift_append(&writer->out, tags.close);
	cmark_node_free(document);
}

static void write_row(Writer *writer, RiftStr line, Tags cell)
{
	line = rift_str_trim(line);
	rift_append(&writer->out, writer->dialect->row.open);
	for (size_t start = rift_str_starts_with(line, RIFT_STR("|")), end; start < line.size; start = end + 1)
	{
		for (end = start; end < line.size && line.data[end] != '|';)
			end += line.data[end] == '\\' ? 2 : 1;
		write_cell(writer, rift_str_slice(line, start, end), cell);
	}
	rift_append(&writer->out, writer->dialect->row.close);
}

static bool is_table_rule(RiftStr line)
{
	for (size_t i = 0; i < line.size; i++)
		if (!strchr("|-: \t\r", line.data[i]))
			return false;
	return rift_str_has(line, "|") && rift_str_has(line, "-");
}

/* CommonMark has no tables, so it reads one of GitHub's as a paragraph. */
static bool writes_table(Writer *writer, cmark_node *node)
{
	size_t first = (size_t)cmark_node_get_start_line(node) - 1, end = (size_t)cmark_node_get_end_line(node);
	if (cmark_node_get_type(node) != CMARK_NODE_PARAGRAPH || first + 1 >= end || end > writer->lines.count ||
	    !is_table_rule(writer->lines.items[first + 1]))
		return false;
	rift_append(&writer->out, writer->dialect->table.open);
	write_row(writer, writer->lines.items[first], writer->dialect->head_cell);
	for (size_t i = first + 2; i < end; i++)
		write_row(writer, writer->lines.items[i], writer->dialect->cell);
	rift_append(&writer->out, writer->dialect->table.close);
	return true;
}

RiftStrList rift_markdown_convert(RiftStr markdown, RiftMarkup markup, RiftArena *arena)
{
	Writer writer = {.markup = markup, .dialect = &dialects[markup]};
	for (RiftStr rest = markdown, line; rift_str_split(&rest, '\n', &line);)
		RIFT_PUSH(arena, &writer.lines, line);
	RiftStrList blocks = {0};
	if (!writer.lines.count)
		return blocks;
	cmark_node *document = parse(markdown);
	for (cmark_node *node = cmark_node_first_child(document); node; node = cmark_node_next(node))
	{
		writer.out = (RiftBuffer){.arena = arena};
		if (!writes_table(&writer, node))
			write_node(&writer, node);
		RiftStr block = rift_str_trim(rift_buffer_text(&writer.out));
		if (block.size)
			RIFT_PUSH(arena, &blocks, block);
	}
	cmark_node_free(document);
	return blocks;
}
