#include "doc/format.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/utf8.h"
#include "doc/ent_scan.h"

/* A longer key does not push its neighbours' values further out. */
#define LONGEST_ALIGNED_KEY 48

typedef enum PieceKind
{
	NOTHING,
	NODE,
	OPEN,
	CLOSE,
	/* A comment or an `#ifdef`. */
	REMARK
} PieceKind;

typedef struct Formatter
{
	RiftDoc *doc;
	RiftBuffer out;
	size_t depth, next_comment;
	/* The last piece that started a line, and the end of the last piece of all. */
	PieceKind last;
	const char *last_end;
	/* The first line end at or after `last_end`, and how it is spelt. */
	const char *newline, *line_end;
	/* The neighbouring fields that are being written: where they end, and the width of their keys. */
	const char *run_end;
	size_t key_width;
} Formatter;

static size_t count_line_ends(const char *at, const char *end)
{
	size_t count = 0;
	for (; at < end; at++)
		count += *at == '\n';
	return count;
}

/* Each line keeps its own line end, also in a file that mixes them. */
static void end_line(Formatter *formatter)
{
	RiftStr text = formatter->doc->source.text;
	if (formatter->newline < formatter->last_end)
	{
		const char *end = text.data + text.size;
		const char *newline = memchr(formatter->last_end, '\n', (size_t)(end - formatter->last_end));
		formatter->newline = newline ? newline : end;
		if (newline)
			formatter->line_end = newline[-1] == '\r' ? "\r\n" : "\n";
	}
	rift_append(&formatter->out, formatter->line_end);
}

static void start_piece(Formatter *formatter, PieceKind kind, const char *start)
{
	size_t line_ends = count_line_ends(formatter->last_end, start);
	if (formatter->last && kind == REMARK && line_ends == 0)
	{
		RiftStr gap = rift_str_between(formatter->last_end, start);
		rift_append_str(&formatter->out, gap.size ? gap : RIFT_STR(" "));
		return;
	}
	if (formatter->last)
		end_line(formatter);
	if (line_ends > 1 && formatter->last && formatter->last != OPEN && kind != OPEN && kind != CLOSE)
		end_line(formatter);
	for (size_t i = 0; i < formatter->depth; i++)
		rift_append_char(&formatter->out, '\t');
	formatter->last = kind;
}

static void write_piece(Formatter *formatter, PieceKind kind, const char *start, const char *end)
{
	start_piece(formatter, kind, start);
	rift_append_str(&formatter->out, rift_str_between(start, end));
	formatter->last_end = end;
}

static void write_remarks(Formatter *formatter, const char *end)
{
	const RiftDoc *doc = formatter->doc;
	for (const char *at = formatter->last_end; (at += strspn(at, " \t\r\n")) < end; at = formatter->last_end)
	{
		const RiftSpan *comment =
		    formatter->next_comment < doc->comments.count ? &doc->comments.items[formatter->next_comment] : NULL;
		bool is_comment = comment && doc->source.text.data + comment->offset == at;
		const char *limit = comment ? RIFT_MIN(end, doc->source.text.data + comment->offset) : end;
		const char *stop = is_comment ? at + comment->length : at + 1;
		while (!is_comment && stop < limit && *stop != '\n')
			stop++;
		while (rift_ent_is_blank(stop[-1]))
			stop--;
		formatter->next_comment += is_comment;
		write_piece(formatter, REMARK, at, stop);
	}
}

static bool has_empty_line(const char *at, const char *end)
{
	while ((at = memchr(at, '\n', (size_t)(end - at))))
	{
		at += 1 + strspn(at + 1, " \t\r");
		if (*at == '\n')
			return true;
	}
	return false;
}

/* A run is the fields between two empty lines or braces. Its values line up if the author set any of them apart. */
static void measure_run(Formatter *formatter, RiftEntScanner ahead, RiftNode node)
{
	size_t width = 0;
	bool is_aligned = false;
	for (bool goes_on = true; goes_on;)
	{
		RiftNode next;
		const char *end = formatter->run_end = ahead.at;
		RiftEntItem item = rift_ent_scan(&ahead, &next);
		RiftStr key = rift_span_text(formatter->doc->source.text, node.key_span);
		size_t key_width = rift_utf8_length(key);
		if (node.value_count && item != RIFT_ENT_OPEN && key_width <= LONGEST_ALIGNED_KEY)
		{
			width = RIFT_MAX(width, key_width);
			is_aligned |= key.data[key.size] == '\t' || node.value_span.offset > node.key_span.offset + key.size + 1;
		}
		goes_on = item == RIFT_ENT_NODE && !has_empty_line(end, ahead.item);
		if (goes_on)
			node = next;
	}
	formatter->key_width = is_aligned ? width : 0;
}

static void write_node(Formatter *formatter, const RiftEntScanner *scanner, const RiftNode *node)
{
	if (scanner->at > formatter->run_end)
		measure_run(formatter, *scanner, *node);
	RiftStr key = rift_span_text(formatter->doc->source.text, node->key_span);
	write_piece(formatter, NODE, key.data, key.data + key.size);
	formatter->last_end = scanner->at;
	if (node->value_count == 0)
		return;
	RiftEntScanner ahead = *scanner;
	bool opens_block = scanner->at == formatter->run_end && rift_ent_scan(&ahead, &(RiftNode){0}) == RIFT_ENT_OPEN;
	for (size_t width = formatter->key_width && !opens_block ? rift_utf8_length(key) : SIZE_MAX;
	     width < formatter->key_width; width++)
		rift_append_char(&formatter->out, ' ');
	rift_append_char(&formatter->out, ' ');
	rift_append_str(&formatter->out, rift_span_text(formatter->doc->source.text, node->value_span));
}

static RiftStr lay_out(RiftDoc *doc)
{
	const char *text = doc->source.text.data;
	Formatter formatter = {.doc = doc,
	                       .out = {.arena = doc->source.arena},
	                       .last_end = text,
	                       .newline = text,
	                       .line_end = "\n",
	                       .run_end = text};
	RiftEntScanner scanner = rift_ent_scanner(doc, NULL);
	RiftNode node;
	for (RiftEntItem item; (item = rift_ent_scan(&scanner, &node)) != RIFT_ENT_END;)
	{
		write_remarks(&formatter, scanner.item);
		formatter.depth -= item == RIFT_ENT_CLOSE;
		if (item == RIFT_ENT_NODE)
			write_node(&formatter, &scanner, &node);
		else
			write_piece(&formatter, item == RIFT_ENT_OPEN ? OPEN : CLOSE, scanner.item, scanner.at);
		formatter.depth += item == RIFT_ENT_OPEN;
	}
	write_remarks(&formatter, scanner.end);
	if (formatter.last)
		end_line(&formatter);
	memset(rift_append_room(&formatter.out, RIFT_READ_PADDING), 0, RIFT_READ_PADDING);
	return (RiftStr){formatter.out.data, formatter.out.size - RIFT_READ_PADDING};
}

static bool reads_the_same(const RiftDoc *doc, RiftStr text)
{
	RiftTask task = {.jobs = 1};
	const RiftDoc *again = rift_doc_read_as(&task.arena, doc->syntax, doc->source.name, text, &task);
	bool is_same = !again->has_errors && again->encoding == RIFT_PLAIN &&
	               again->comments.count == doc->comments.count && again->arms.count == doc->arms.count &&
	               rift_node_equal(&doc->root, &again->root);
	rift_task_free(&task);
	return is_same;
}

RiftStr rift_doc_format(RiftDoc *doc)
{
	RiftStr before = doc->source.text, after = doc->has_errors ? before : lay_out(doc);
	return rift_str_equal(before, after) || !reads_the_same(doc, after) ? before : after;
}
