#include "servers/lsp/text.h"

#include "base/utf8.h"

#define MARK RIFT_STR("\xEF\xBB\xBF")

/* Takes one character off `rest`, and gives its width. */
static size_t take_character(RiftStr *rest, RiftLspUnit unit)
{
	size_t size = rest->size;
	int32_t character = rift_utf8_next(rest);
	return unit == RIFT_LSP_UTF8 ? size - rest->size : unit == RIFT_LSP_UTF16 && character > 0xFFFF ? 2 : 1;
}

static size_t width_of(RiftStr text, RiftLspUnit unit)
{
	size_t width = 0;
	while (text.size)
		width += take_character(&text, unit);
	return width;
}

RiftLspText rift_lsp_text(RiftArena *arena, RiftStr content, RiftLspUnit unit)
{
	RiftStr mark = rift_str_starts_with(content, MARK) ? MARK : RIFT_STR("");
	RiftStr text = rift_str_slice(content, mark.size, SIZE_MAX);
	RiftLspText made = {.text = text, .unit = unit, .mark_width = width_of(mark, unit)};
	made.last.character = made.mark_width;
	RIFT_PUSH(arena, &made.line_starts, 0);
	for (size_t at = 0; at < text.size; at++)
		if (text.data[at] == '\n' || (text.data[at] == '\r' && (at + 1 == text.size || text.data[at + 1] != '\n')))
			RIFT_PUSH(arena, &made.line_starts, (uint32_t)(at + 1));
	return made;
}

static RiftStr line_text(const RiftLspText *text, size_t line)
{
	bool is_last = line + 1 == text->line_starts.count;
	RiftStr found = rift_str_slice(text->text, text->line_starts.items[line],
	                               is_last ? SIZE_MAX : text->line_starts.items[line + 1]);
	while (found.size && (found.data[found.size - 1] == '\n' || found.data[found.size - 1] == '\r'))
		found.size--;
	return found;
}

static size_t line_at(const RiftLspText *text, size_t offset)
{
	size_t low = 0;
	for (size_t high = text->line_starts.count; high - low > 1;)
	{
		size_t middle = low + (high - low) / 2;
		*(text->line_starts.items[middle] <= offset ? &low : &high) = middle;
	}
	return low;
}

RiftLspPosition rift_lsp_position(RiftLspText *text, size_t offset)
{
	size_t line = line_at(text, offset), start = text->line_starts.items[line];
	offset = RIFT_MIN(offset, start + line_text(text, line).size);
	for (int i = 0; i < 3 && offset > start && offset < text->text.size && (text->text.data[offset] & 0xC0) == 0x80;
	     i++)
		offset--;
	if (line != text->last.line)
	{
		text->last = (RiftLspPosition){line, line ? 0 : text->mark_width};
		text->last_offset = start;
	}
	size_t low = RIFT_MIN(offset, text->last_offset), high = RIFT_MAX(offset, text->last_offset);
	size_t width = width_of(rift_str_slice(text->text, low, high), text->unit);
	text->last.character =
	    offset == high ? text->last.character + width : text->last.character - RIFT_MIN(width, text->last.character);
	text->last_offset = offset;
	return text->last;
}

static size_t offset_in_line(const RiftLspText *text, size_t line, size_t width, RiftLspUnit unit)
{
	if (line >= text->line_starts.count)
		return text->text.size;
	RiftStr whole = line_text(text, line), rest = whole;
	for (size_t passed = 0; rest.size && passed < width;)
		passed += take_character(&rest, unit);
	return text->line_starts.items[line] + whole.size - rest.size;
}

size_t rift_lsp_offset(const RiftLspText *text, RiftLspPosition position)
{
	size_t mark_width = position.line ? 0 : RIFT_MIN(text->mark_width, position.character);
	return offset_in_line(text, position.line, position.character - mark_width, text->unit);
}

RiftSpan rift_lsp_place_span(const RiftLspText *text, const RiftPlace *place)
{
	if (place->span.offset || !place->line)
		return place->span;
	size_t start = offset_in_line(text, place->line - 1, place->column ? place->column - 1 : 0, RIFT_LSP_UTF32);
	return (RiftSpan){(uint32_t)start, place->span.length};
}

static bool read_count(const cJSON *json, const char *name, size_t *count)
{
	const cJSON *number = rift_lsp_member(json, name);
	if (!cJSON_IsNumber(number) || number->valueint < 0)
		return false;
	*count = (size_t)number->valueint;
	return true;
}

bool rift_lsp_read_position(const cJSON *json, const char *path, RiftLspPosition *position)
{
	json = rift_lsp_member(json, path);
	return read_count(json, "line", &position->line) && read_count(json, "character", &position->character);
}

bool rift_lsp_read_range(const RiftLspText *text, const cJSON *json, const char *path, RiftSpan *span)
{
	RiftLspPosition start, end;
	json = rift_lsp_member(json, path);
	if (!rift_lsp_read_position(json, "start", &start) || !rift_lsp_read_position(json, "end", &end))
		return false;
	*span = rift_span_from(rift_lsp_offset(text, start), rift_lsp_offset(text, end));
	return true;
}

void rift_lsp_separate(RiftBuffer *out)
{
	if (out->size && out->data[out->size - 1] != '[' && out->data[out->size - 1] != '{')
		rift_append_char(out, ',');
}

void rift_lsp_write_range(RiftBuffer *out, const char *before, RiftLspText *text, RiftSpan span)
{
	RiftLspPosition start = rift_lsp_position(text, span.offset), end = rift_lsp_position(text, rift_span_end(span));
	rift_append_format(out, "%s{\"start\":{\"line\":%zu,\"character\":%zu},\"end\":{\"line\":%zu,\"character\":%zu}}",
	                   before, start.line, start.character, end.line, end.character);
}

void rift_lsp_write_edit(RiftBuffer *out, RiftLspText *text, RiftSpan span, RiftStr replacement)
{
	rift_lsp_separate(out);
	rift_lsp_write_range(out, "{\"range\":", text, span);
	rift_append_json_after(out, ",\"newText\":", replacement);
	rift_append_char(out, '}');
}

/* The blanks, or else the word, at the start of `rest`. */
static RiftStr take_run(RiftStr *rest, bool is_blank)
{
	size_t size = 0;
	while (size < rest->size && ((unsigned char)rest->data[size] <= ' ') == is_blank)
		size++;
	RiftStr run = rift_str_slice(*rest, 0, size);
	*rest = rift_str_slice(*rest, size, SIZE_MAX);
	return run;
}

void rift_lsp_write_changes(RiftBuffer *out, RiftLspText *text, RiftStr changed)
{
	rift_append_char(out, '[');
	for (RiftStr rest = text->text; rest.size || changed.size;)
	{
		size_t start = text->text.size - rest.size;
		RiftStr from_here = changed, blanks = take_run(&rest, true), new_blanks = take_run(&changed, true);
		RiftStr word = take_run(&rest, false), new_word = take_run(&changed, false);
		/* A brace moves away from the word that it touched, or up to one. */
		size_t shared = RIFT_MIN(word.size, new_word.size);
		if ((!shared && word.size != new_word.size) ||
		    !rift_str_equal(rift_str_slice(word, 0, shared), rift_str_slice(new_word, 0, shared)))
		{
			rift_lsp_write_edit(out, text, rift_span_from(start, text->text.size), from_here);
			break;
		}
		if (!rift_str_equal(blanks, new_blanks))
			rift_lsp_write_edit(out, text, rift_span_from(start, start + blanks.size), new_blanks);
		rest = rift_str_slice(text->text, start + blanks.size + shared, SIZE_MAX);
		changed = rift_str_slice(from_here, new_blanks.size + shared, SIZE_MAX);
	}
	rift_append_char(out, ']');
}
