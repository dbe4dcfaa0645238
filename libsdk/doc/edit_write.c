/* An edited tree as text: the original is copied up to each change. */
#include "base/buffer.h"
#include "doc/edit.h"

typedef struct Writer
{
	RiftBuffer out;
	RiftStr original;
	/* How much of the original has been copied or skipped. */
	size_t done;
	const char *line_end;
	RiftStr step;
	RiftTraces *traces;
} Writer;

static void trace(Writer *writer, bool is_original, const RiftPlace *cause)
{
	if (writer->traces)
		RIFT_PUSH(writer->out.arena, writer->traces,
		          (RiftTrace){(uint32_t)writer->out.size, (uint32_t)writer->done, is_original, cause});
}

static void copy_up_to(Writer *writer, size_t end)
{
	if (end <= writer->done)
		return;
	trace(writer, true, NULL);
	rift_append_str(&writer->out, rift_str_slice(writer->original, writer->done, end));
	writer->done = end;
}

static size_t before_blanks(RiftStr text, size_t at)
{
	while (at && (text.data[at - 1] == ' ' || text.data[at - 1] == '\t'))
		at--;
	return at;
}

static bool starts_line(RiftStr text, size_t at)
{
	return at == 0 || text.data[at - 1] == '\n';
}

/* The start of the line, if only blanks stand before `at`. */
static size_t line_start(RiftStr text, size_t at)
{
	return starts_line(text, before_blanks(text, at)) ? before_blanks(text, at) : at;
}

/* The start of the next line, if only blanks and a comment follow `at`. */
static size_t next_line(RiftStr text, size_t at)
{
	size_t end = at + strspn(text.data + at, " \t\r");
	if (text.data[end] == '/' && text.data[end + 1] == '/')
		end += strcspn(text.data + end, "\n");
	return end == text.size ? end : text.data[end] == '\n' ? end + 1 : at;
}

typedef struct Indent
{
	RiftStr outer;
	size_t levels;
} Indent;

static Indent indent_of(const Writer *writer, const RiftNode *node, size_t levels)
{
	size_t at = node->key_span.offset;
	return (Indent){rift_str_slice(writer->original, line_start(writer->original, at), at), levels};
}

static void start_line(Writer *writer, Indent indent)
{
	if (!starts_line((RiftStr){writer->out.data, writer->out.size}, writer->out.size))
		rift_append(&writer->out, writer->line_end);
	rift_append_str(&writer->out, indent.outer);
	for (size_t i = 0; i < indent.levels; i++)
		rift_append_str(&writer->out, writer->step);
}

static void write_new(Writer *writer, const RiftEdit *node, Indent indent);

static void write_new_block(Writer *writer, const RiftEdit *block, Indent indent)
{
	start_line(writer, indent);
	rift_append_char(&writer->out, '{');
	RIFT_EACH_EDIT (child, block)
		write_new(writer, child, (Indent){indent.outer, indent.levels + 1});
	start_line(writer, indent);
	rift_append_format(&writer->out, "}%s", writer->line_end);
}

static void write_new(Writer *writer, const RiftEdit *node, Indent indent)
{
	start_line(writer, indent);
	trace(writer, false, node->cause);
	rift_append_str(&writer->out, node->written_key);
	rift_append(&writer->out, node->written_value.size ? " " : "");
	rift_append_str(&writer->out, node->written_value);
	rift_append(&writer->out, writer->line_end);
	if (node->has_block)
		write_new_block(writer, node, indent);
}

/* Between two of the original's nodes, either of which may be NULL, and outside an `#ifdef` that ends there. */
static void insert(Writer *writer, const RiftEdit *node, const RiftNode *before, const RiftNode *after)
{
	const RiftNode *block = node->parent->original, *sibling = before ? before : after;
	bool is_top = !node->parent->parent;
	if (before && before->arm == block->arm)
		copy_up_to(writer, next_line(writer->original, before->end));
	else if (after || !is_top)
		copy_up_to(writer, line_start(writer->original, after ? after->key_span.offset : block->end - 1));
	else
		copy_up_to(writer, writer->original.size);
	write_new(writer, node, sibling ? indent_of(writer, sibling, 0) : indent_of(writer, block, !is_top));
}

/* With its lines, if it has them to itself. */
static void drop(Writer *writer, const RiftNode *node)
{
	RiftStr text = writer->original;
	size_t start = line_start(text, node->key_span.offset), end = next_line(text, node->end);
	bool is_alone = starts_line(text, start) && (end == text.size || starts_line(text, end));
	copy_up_to(writer, is_alone ? start : node->key_span.offset);
	writer->done = RIFT_MAX(writer->done, is_alone ? end : node->end);
}

static void write_value(Writer *writer, const RiftEdit *node)
{
	const RiftNode *old = node->original;
	size_t end = rift_span_end(old->value_span);
	copy_up_to(writer, old->value_count ? old->value_span.offset : end);
	trace(writer, false, node->cause);
	rift_append(&writer->out, old->value_count ? "" : " ");
	rift_append_str(&writer->out, node->written_value);
	writer->done = RIFT_MAX(writer->done, end);
}

static void write_children(Writer *writer, const RiftEdit *block);

static void write_kept(Writer *writer, const RiftEdit *node)
{
	if (node->is_set)
		write_value(writer, node);
	if (node->original->has_block)
		write_children(writer, node);
	else if (node->child)
	{
		copy_up_to(writer, next_line(writer->original, node->original->end));
		write_new_block(writer, node, indent_of(writer, node->original, 0));
	}
}

/* The original's nodes never change their order, so one that is skipped has been removed. */
static void write_children(Writer *writer, const RiftEdit *block)
{
	const RiftNode *old = block->original->child, *passed = NULL;
	RIFT_EACH_EDIT (node, block)
	{
		if (!node->original)
		{
			insert(writer, node, passed, old);
			continue;
		}
		for (; old && old != node->original; old = old->next)
			drop(writer, old);
		write_kept(writer, node);
		passed = node->original;
		old = passed->next;
	}
	for (; old; old = old->next)
		drop(writer, old);
}

static RiftStr write_text(RiftArena *arena, const RiftEdit *root, const RiftDoc *doc, RiftStr step, RiftTraces *traces)
{
	Writer writer = {
	    .out.arena = arena, .original = doc ? doc->source.text : RIFT_STR(""), .step = step, .traces = traces};
	writer.line_end = rift_line_end_of(writer.original);
	if (doc)
		write_children(&writer, root);
	for (const RiftEdit *node = doc ? NULL : root->child; node; node = node->next)
	{
		rift_append(&writer.out, node->previous ? "\n" : "");
		write_new(&writer, node, (Indent){0});
	}
	copy_up_to(&writer, writer.original.size);
	return rift_buffer_text(&writer.out);
}

RiftStr rift_edit_text(RiftArena *arena, const RiftEdit *root, const RiftDoc *doc, RiftTraces *traces)
{
	return write_text(arena, root, doc, RIFT_STR("\t"), traces);
}

RiftStr rift_edit_text_indented(RiftArena *arena, const RiftEdit *root, const RiftDoc *doc, RiftStr step)
{
	return write_text(arena, root, doc, step, NULL);
}
