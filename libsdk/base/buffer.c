#include "base/buffer.h"

#include "base/utf8.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define REPLACEMENT "\xEF\xBF\xBD"

char *rift_append_room(RiftBuffer *out, size_t size)
{
	/* One byte is always spare, for the NUL. */
	if (out->size + size >= out->capacity)
		out->data = rift_array_grow(out->arena, out->data, &out->capacity, RIFT_MAX(out->size + size + 1, 64), 1);
	out->size += size;
	return out->data + out->size - size;
}

void rift_append_bytes(RiftBuffer *out, const void *bytes, size_t size)
{
	if (size)
		memcpy(rift_append_room(out, size), bytes, size);
}

void rift_append_str(RiftBuffer *out, RiftStr str)
{
	rift_append_bytes(out, str.data, str.size);
}

void rift_append(RiftBuffer *out, const char *text)
{
	rift_append_bytes(out, text, strlen(text));
}

void rift_append_char(RiftBuffer *out, char c)
{
	*rift_append_room(out, 1) = c;
}

void rift_append_format(RiftBuffer *out, const char *format, ...)
{
	char *end = rift_append_room(out, 0);
	size_t room = out->capacity - out->size;
	va_list arguments;
	va_start(arguments, format);
	int written = vsnprintf(end, room, format, arguments);
	va_end(arguments);

	size_t size = written > 0 ? (size_t)written : 0;
	end = rift_append_room(out, size);
	if (size >= room)
	{
		va_start(arguments, format);
		vsnprintf(end, size + 1, format, arguments);
		va_end(arguments);
	}
}

void rift_append_padding(RiftBuffer *out, size_t alignment, char filler)
{
	size_t size = (alignment - out->size % alignment) % alignment;
	memset(rift_append_room(out, size), filler, size);
}

void rift_append_integer(RiftBuffer *out, int64_t number)
{
	char digits[20];
	size_t at = sizeof digits;
	uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
	do
		digits[--at] = (char)('0' + rest % 10);
	while (rest /= 10);
	if (number < 0)
		digits[--at] = '-';
	rift_append_bytes(out, digits + at, sizeof digits - at);
}

void rift_append_double(RiftBuffer *out, double number)
{
	if (fabs(number) < 1e15 && number == trunc(number))
	{
		rift_append_integer(out, (int64_t)number);
		return;
	}
	char text[32];
	for (int digits = 15; digits <= 17; digits++)
	{
		snprintf(text, sizeof text, "%.*g", digits, number);
		if (strtod(text, NULL) == number)
			break;
	}
	rift_append(out, text);
}

/* What stands for a character, or NULL to keep it. `spare` has room for a short escape. */
typedef const char *Escape(int32_t character, char spare[8]);

static void append_escaped(RiftBuffer *out, RiftStr text, Escape *escape)
{
	for (RiftStr rest = text; rest.size;)
	{
		char spare[8];
		size_t before = text.size - rest.size;
		int32_t character = rift_utf8_next(&rest);
		const char *escaped = character == RIFT_REPLACEMENT_CHARACTER ? REPLACEMENT : escape(character, spare);
		if (escaped)
		{
			rift_append_bytes(out, text.data, before);
			rift_append(out, escaped);
			text = rest;
		}
	}
	rift_append_str(out, text);
}

static const char *escape_json(int32_t character, char spare[8])
{
	switch (character)
	{
	case '"':
		return "\\\"";
	case '\\':
		return "\\\\";
	case '\n':
		return "\\n";
	case '\t':
		return "\\t";
	default:
		if (character >= 0x20)
			return NULL;
		snprintf(spare, 8, "\\u%04x", (unsigned char)character);
		return spare;
	}
}

static const char *escape_markup(int32_t character, char spare[8])
{
	switch (character)
	{
	case '&':
		return "&amp;";
	case '<':
		return "&lt;";
	case '>':
		return "&gt;";
	case '"':
		return "&quot;";
	case '\'':
	case '\t':
	case '\n':
	case '\r':
		snprintf(spare, 8, "&#%d;", (unsigned char)character);
		return spare;
	default:
		return character < 0x20 || character == 0xFFFE || character == 0xFFFF ? REPLACEMENT : NULL;
	}
}

static const char *escape_control(int32_t character, char spare[8])
{
	(void)spare;
	bool is_control = character < 0x20 || (character >= 0x7F && character < 0xA0);
	return is_control && character != '\t' && character != '\n' ? REPLACEMENT : NULL;
}

void rift_append_json_string(RiftBuffer *out, RiftStr text)
{
	rift_append_char(out, '"');
	append_escaped(out, text, escape_json);
	rift_append_char(out, '"');
}

void rift_append_json_after(RiftBuffer *out, const char *before, RiftStr text)
{
	rift_append(out, before);
	rift_append_json_string(out, text);
}

void rift_append_markup_text(RiftBuffer *out, RiftStr text)
{
	append_escaped(out, text, escape_markup);
}

void rift_append_printable(RiftBuffer *out, RiftStr text)
{
	append_escaped(out, text, escape_control);
}

RiftStr rift_buffer_text(RiftBuffer *out)
{
	*rift_append_room(out, 0) = 0;
	return (RiftStr){out->data, out->size};
}
