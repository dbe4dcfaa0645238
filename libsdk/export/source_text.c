#include "export/source_text.h"

#include "base/utf8.h"

#include <utf8proc.h>

static bool is_upper(char c)
{
	return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c)
{
	return c >= 'a' && c <= 'z';
}

/* `HUDIcon` gives `HUD Icon`. */
static RiftStr split_humps(RiftArena *arena, RiftStr name)
{
	RiftBuffer out = {.arena = arena};
	for (size_t i = 0; i < name.size; i++)
	{
		bool ends_capitals = i > 0 && i + 1 < name.size && is_upper(name.data[i - 1]) && is_lower(name.data[i + 1]);
		if (i > 0 && is_upper(name.data[i]) && (is_lower(name.data[i - 1]) || ends_capitals))
			rift_append_char(&out, ' ');
		rift_append_char(&out, name.data[i]);
	}
	return rift_buffer_text(&out);
}

/* Accents are dropped, and a letter of another script is spelled by its number, so that names stay apart. */
static void append_folded(RiftBuffer *out, int32_t c)
{
	utf8proc_int32_t parts[8];
	utf8proc_ssize_t count =
	    utf8proc_decompose_char(c, parts, RIFT_COUNT(parts),
	                            UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK | UTF8PROC_CASEFOLD, NULL);
	for (utf8proc_ssize_t i = 0; i < count && i < (utf8proc_ssize_t)RIFT_COUNT(parts); i++)
		if (parts[i] < 0x80)
			rift_append_char(out, (char)parts[i]);
		else if (utf8proc_category_string(parts[i])[0] == 'L')
			rift_append_format(out, "u%x", (unsigned)parts[i]);
}

static RiftStr lower_ascii(RiftArena *arena, RiftStr name)
{
	RiftBuffer out = {.arena = arena};
	while (name.size)
		append_folded(&out, rift_utf8_next(&name));
	return rift_buffer_text(&out);
}

RiftStr rift_identifier(RiftArena *arena, RiftStr name, RiftNameStyle style)
{
	RiftStr plain = lower_ascii(arena, split_humps(arena, name));
	RiftBuffer out = {.arena = arena};
	bool starts_word = true;
	for (const char *c = plain.data; c < plain.data + plain.size; c++)
	{
		if (!is_lower(*c) && !rift_is_digit(*c))
		{
			starts_word = true;
			continue;
		}
		if (out.size == 0 && rift_is_digit(*c))
			rift_append_char(&out, style == RIFT_SNAKE_CASE ? 'n' : 'N');
		else if (out.size && starts_word && style != RIFT_PASCAL_CASE)
			rift_append_char(&out, '_');
		bool is_raised = is_lower(*c) && (style == RIFT_UPPER_CASE || (style == RIFT_PASCAL_CASE && starts_word));
		rift_append_char(&out, (char)(is_raised ? *c - ('a' - 'A') : *c));
		starts_word = false;
	}
	return out.size ? rift_buffer_text(&out) : rift_identifier(arena, RIFT_STR("unnamed"), style);
}

const char *rift_claim_identifier(RiftArena *arena, RiftTable *scope, RiftStr identifier)
{
	size_t uses = rift_table_get(scope, identifier);
	RiftStr claimed = identifier;
	if (uses != RIFT_NONE)
	{
		while (rift_table_has(scope, claimed))
			claimed = rift_format(arena, "%s_%zu", identifier.data, ++uses);
		rift_table_set(arena, scope, identifier, uses);
	}
	rift_table_set(arena, scope, claimed, 1);
	return claimed.data;
}

static bool steers_text(int32_t c)
{
	return c < ' ' || (c >= 0x7f && c < 0xa0) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069) ||
	       c == 0x200e || c == 0x200f || c == RIFT_REPLACEMENT_CHARACTER;
}

RiftStr rift_comment_text(RiftArena *arena, RiftStr text)
{
	RiftBuffer out = {.arena = arena};
	for (int32_t last = 0; text.size;)
	{
		const char *start = text.data;
		int32_t c = rift_utf8_next(&text);
		if (steers_text(c) || (last == '*' && c == '/') || (last == '/' && c == '*') || (last == '?' && c == '?'))
			rift_append_char(&out, ' ');
		if (!steers_text(c))
			rift_append_bytes(&out, start, (size_t)(text.data - start));
		last = c;
	}
	return rift_buffer_text(&out);
}

static bool is_plain(int32_t c)
{
	return c >= ' ' && c < 0x7f && c != '"' && c != '\\';
}

const char *rift_c_string(RiftArena *arena, RiftStr text)
{
	RiftBuffer out = {.arena = arena};
	rift_append_char(&out, '"');
	for (size_t i = 0; i < text.size; i++)
	{
		unsigned char c = (unsigned char)text.data[i];
		if (is_plain(c) && c != '?')
			rift_append_char(&out, (char)c);
		else
			rift_append_format(&out, "\\%03o", c);
	}
	rift_append_char(&out, '"');
	return rift_buffer_text(&out).data;
}

const char *rift_csharp_string(RiftArena *arena, RiftStr text)
{
	RiftBuffer out = {.arena = arena};
	rift_append_char(&out, '"');
	while (text.size)
	{
		int32_t c = rift_utf8_next(&text);
		if (is_plain(c))
			rift_append_char(&out, (char)c);
		else if (c <= 0xffff)
			rift_append_format(&out, "\\u%04x", (unsigned)c);
		else
			rift_append_format(&out, "\\U%08x", (unsigned)c);
	}
	rift_append_char(&out, '"');
	return rift_buffer_text(&out).data;
}

const char *rift_double_literal(RiftArena *arena, double number)
{
	RiftBuffer out = {.arena = arena};
	rift_append_double(&out, number);
	if (!strpbrk(rift_buffer_text(&out).data, ".eE"))
		rift_append(&out, ".0");
	return rift_buffer_text(&out).data;
}
