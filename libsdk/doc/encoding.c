#include "doc/encoding.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/utf8.h"

#include <utf8proc.h>

enum
{
	HIGH_SURROGATE = 0xD800,
	LOW_SURROGATE = 0xDC00,
	SURROGATE_MASK = 0xFC00,
	FIRST_PAIRED = 0x10000,
	/* Binary formats, and UTF-16 with no mark, have a zero byte this early. */
	TEXT_SAMPLE = 32
};

static const char *const marks[] = {[RIFT_PLAIN] = "",
                                    [RIFT_UTF8_MARKED] = "\xEF\xBB\xBF",
                                    [RIFT_UTF16_LITTLE] = "\xFF\xFE",
                                    [RIFT_UTF16_BIG] = "\xFE\xFF"};

static int32_t unit_at(RiftStr bytes, size_t at, bool is_big)
{
	if (at + 1 >= bytes.size)
		return RIFT_REPLACEMENT_CHARACTER;
	return (uint8_t)bytes.data[at + !is_big] << 8 | (uint8_t)bytes.data[at + is_big];
}

static RiftStr from_utf16(RiftArena *arena, RiftStr bytes, bool is_big)
{
	char *text = rift_alloc(arena, (bytes.size / 2 + 1) * 3 + RIFT_READ_PADDING, 1);
	size_t size = 0;
	for (size_t at = 0; at < bytes.size; at += 2)
	{
		int32_t character = unit_at(bytes, at, is_big), low = unit_at(bytes, at + 2, is_big);
		if ((character & SURROGATE_MASK) == HIGH_SURROGATE && (low & SURROGATE_MASK) == LOW_SURROGATE)
		{
			character = FIRST_PAIRED + ((character - HIGH_SURROGATE) << 10) + (low - LOW_SURROGATE);
			at += 2;
		}
		size += (size_t)utf8proc_encode_char(character, (utf8proc_uint8_t *)text + size);
	}
	return (RiftStr){text, size};
}

/* A tool may have put an LF after the last line. */
static bool has_bare_returns(RiftStr text)
{
	RiftStr line;
	return rift_str_split(&text, '\n', &line) && !rift_str_trim(text).size && rift_str_has(rift_str_trim(line), "\r");
}

static RiftStr with_line_ends(RiftArena *arena, RiftStr text, char old, char fresh)
{
	char *copy = rift_alloc_padded(arena, text.size);
	for (size_t at = 0; at < text.size; at++)
		copy[at] = (char)(text.data[at] == old ? fresh : text.data[at]);
	return (RiftStr){copy, text.size};
}

RiftStr rift_text_decode(RiftArena *arena, RiftStr content, RiftEncoding *encoding)
{
	size_t found = RIFT_UTF16_BIG;
	while (found && !rift_str_starts_with(content, rift_str(marks[found])))
		found--;
	RiftStr body = rift_str_slice(content, strlen(marks[found]), content.size);
	RiftStr text = found >= RIFT_UTF16_LITTLE ? from_utf16(arena, body, found == RIFT_UTF16_BIG) : body;
	*encoding = (RiftEncoding)(found | (has_bare_returns(text) ? RIFT_BARE_RETURNS : 0));
	return *encoding & RIFT_BARE_RETURNS ? with_line_ends(arena, text, '\r', '\n') : text;
}

static void append_unit(RiftBuffer *out, int32_t unit, bool is_big)
{
	char *bytes = rift_append_room(out, 2);
	bytes[!is_big] = (char)(unit >> 8);
	bytes[is_big] = (char)unit;
}

RiftStr rift_text_encode(RiftArena *arena, RiftStr text, RiftEncoding encoding)
{
	if (encoding & RIFT_BARE_RETURNS)
		text = with_line_ends(arena, text, '\n', '\r');
	encoding &= RIFT_MARK_BITS;
	if (encoding == RIFT_PLAIN)
		return text;
	RiftBuffer out = {.arena = arena};
	rift_append(&out, marks[encoding]);
	if (encoding == RIFT_UTF8_MARKED)
		rift_append_str(&out, text);
	while (encoding != RIFT_UTF8_MARKED && text.size)
	{
		int32_t character = rift_utf8_next(&text), beyond = character - FIRST_PAIRED;
		if (beyond >= 0)
			append_unit(&out, HIGH_SURROGATE + (beyond >> 10), encoding == RIFT_UTF16_BIG);
		append_unit(&out, beyond >= 0 ? LOW_SURROGATE + (beyond & 0x3FF) : character, encoding == RIFT_UTF16_BIG);
	}
	return rift_buffer_text(&out);
}

const char *rift_line_end_of(RiftStr text)
{
	size_t at = rift_str_find(text, RIFT_STR("\n"));
	return at && at != SIZE_MAX && text.data[at - 1] == '\r' ? "\r\n" : "\n";
}

static bool is_binary(RiftStr text)
{
	while (text.size && text.data[text.size - 1] == '\0')
		text.size--;
	return text.size && memchr(text.data, '\0', RIFT_MIN(text.size, TEXT_SAMPLE));
}

bool rift_source_open(RiftSource *source, RiftEncoding *encoding, RiftArena *arena, RiftStr name, RiftStr content,
                      RiftTask *task)
{
	static const char nothing[RIFT_READ_PADDING];
	*source = (RiftSource){.name = name, .text = {nothing, 0}, .arena = arena};
	*encoding = RIFT_PLAIN;
	if (content.size > RIFT_MAX_TEXT_SIZE)
	{
		rift_report_too_large(task, name, RIFT_MAX_TEXT_SIZE);
		return false;
	}
	RiftStr text = rift_text_decode(arena, content, encoding);
	if (is_binary(text))
	{
		bool is_zip = rift_str_starts_with(content, RIFT_STR("PK\3\4"));
		RiftDiagnostic *fault = rift_report(task, RIFT_DIAG_NOT_TEXT, (RiftPlace){.file = name}, "this file is %s",
		                                    is_zip ? "a zip, as Excel's and Word's own files are"
		                                           : "binary, or UTF-16 with no byte order mark");
		rift_help(task, fault, "save it as UTF-8%s", is_zip ? " text, or a table as \"CSV UTF-8\"" : "");
		return false;
	}
	if (text.size)
		source->text = text;
	return true;
}

RiftDiagnostic *rift_report_not_utf8(RiftSource *source, RiftSpan span, RiftTask *task)
{
	size_t valid = rift_utf8_valid_size(rift_span_text(source->text, span));
	if (valid == span.length)
		return NULL;
	RiftPlace place = rift_source_place(source, (RiftSpan){span.offset + (uint32_t)valid, 1});
	RiftDiagnostic *fault =
	    rift_report(task, RIFT_DIAG_NOT_UTF8, place, "this letter is saved in a Windows code page, not in UTF-8");
	rift_help(task, fault, "save the file as %s",
	          rift_str_ends_with_nocase(source->name, RIFT_STR(".csv")) ? "\"CSV UTF-8\"" : "UTF-8");
	return fault;
}
