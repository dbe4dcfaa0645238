#include "base/str.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int rift_str_compare(RiftStr a, RiftStr b)
{
	int order = a.size && b.size ? memcmp(a.data, b.data, RIFT_MIN(a.size, b.size)) : 0;
	return order ? order : RIFT_COMPARE(a.size, b.size);
}

static int compare_items(const void *a, const void *b)
{
	return rift_str_compare(*(const RiftStr *)a, *(const RiftStr *)b);
}

void rift_str_sort(RiftStr *items, size_t count)
{
	rift_sort(items, count, sizeof *items, compare_items);
}

bool rift_str_equal_nocase(RiftStr a, RiftStr b)
{
	if (a.size != b.size)
		return false;
	for (size_t i = 0; i < a.size; i++)
		if (rift_ascii_lower(a.data[i]) != rift_ascii_lower(b.data[i]))
			return false;
	return true;
}

bool rift_str_starts_with(RiftStr str, RiftStr prefix)
{
	return rift_str_equal(rift_str_slice(str, 0, prefix.size), prefix);
}

bool rift_str_starts_with_nocase(RiftStr str, RiftStr prefix)
{
	return rift_str_equal_nocase(rift_str_slice(str, 0, prefix.size), prefix);
}

bool rift_str_ends_with(RiftStr str, RiftStr suffix)
{
	return str.size >= suffix.size && rift_str_equal(rift_str_slice(str, str.size - suffix.size, str.size), suffix);
}

bool rift_str_ends_with_nocase(RiftStr str, RiftStr suffix)
{
	return str.size >= suffix.size &&
	       rift_str_equal_nocase(rift_str_slice(str, str.size - suffix.size, str.size), suffix);
}

size_t rift_str_find(RiftStr str, RiftStr part)
{
	if (part.size == 0)
		return 0;
	for (size_t at = 0; at + part.size <= str.size; at++)
	{
		const char *first = memchr(str.data + at, part.data[0], str.size - part.size + 1 - at);
		if (!first)
			break;
		at = (size_t)(first - str.data);
		if (memcmp(first, part.data, part.size) == 0)
			return at;
	}
	return SIZE_MAX;
}

static bool is_among(RiftStr str, const char *words, bool (*are_equal)(RiftStr a, RiftStr b))
{
	for (RiftStr rest = rift_str(words), word; rift_str_split(&rest, ' ', &word);)
		if (are_equal(str, word))
			return true;
	return false;
}

bool rift_str_is_among(RiftStr str, const char *words)
{
	return is_among(str, words, rift_str_equal);
}

bool rift_str_is_among_nocase(RiftStr str, const char *words)
{
	return is_among(str, words, rift_str_equal_nocase);
}

RiftStr rift_str_slice(RiftStr str, size_t start, size_t end)
{
	end = RIFT_MIN(end, str.size);
	start = RIFT_MIN(start, end);
	return (RiftStr){start ? str.data + start : str.data, end - start};
}

static bool is_trimmed(char c)
{
	return c == ' ' || (c >= '\t' && c <= '\r');
}

RiftStr rift_str_trim(RiftStr str)
{
	size_t start = 0, end = str.size;
	while (start < end && is_trimmed(str.data[start]))
		start++;
	while (start < end && is_trimmed(str.data[end - 1]))
		end--;
	return rift_str_slice(str, start, end);
}

bool rift_str_split(RiftStr *rest, char separator, RiftStr *field)
{
	if (!rest->data)
		return false;
	const char *end = memchr(rest->data, separator, rest->size);
	*field = (RiftStr){rest->data, end ? (size_t)(end - rest->data) : rest->size};
	*rest = end ? (RiftStr){end + 1, rest->size - field->size - 1} : (RiftStr){0};
	return true;
}

RiftStr rift_str_copy(RiftArena *arena, RiftStr str)
{
	char *copy = RIFT_NEW_RAW(arena, char, str.size + 1);
	if (str.size)
		memcpy(copy, str.data, str.size);
	copy[str.size] = 0;
	return (RiftStr){copy, str.size};
}

RiftStr rift_format_list(RiftArena *arena, const char *format, va_list arguments)
{
	char small[256];
	va_list again;
	va_copy(again, arguments);
	int written = vsnprintf(small, sizeof small, format, again);
	va_end(again);
	size_t size = written > 0 ? (size_t)written : 0;
	if (size < sizeof small)
		return rift_str_copy(arena, (RiftStr){small, size});
	char *text = RIFT_NEW_RAW(arena, char, size + 1);
	vsnprintf(text, size + 1, format, arguments);
	return (RiftStr){text, size};
}

RiftStr rift_format(RiftArena *arena, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	RiftStr text = rift_format_list(arena, format, arguments);
	va_end(arguments);
	return text;
}

static size_t sign_size(RiftStr text)
{
	return text.size && (text.data[0] == '-' || text.data[0] == '+');
}

/* Up to 15 digits and a power of ten that small are both exact doubles, so one division rounds as strtod would. */
static bool parse_short_decimal(RiftStr text, double *number)
{
	int64_t digits = 0, divisor = 1;
	size_t digit_count = 0;
	bool is_fraction = false;
	for (size_t i = sign_size(text); i < text.size; i++)
	{
		if (rift_is_digit(text.data[i]) && ++digit_count <= 15)
		{
			digits = 10 * digits + (text.data[i] - '0');
			divisor *= is_fraction ? 10 : 1;
		}
		else if (text.data[i] == '.' && !is_fraction)
			is_fraction = true;
		else
			return false;
	}
	if (digit_count)
		*number = (text.data[0] == '-' ? -1.0 : 1.0) * (double)digits / (double)divisor;
	return digit_count > 0;
}

bool rift_parse_number(RiftStr text, double *number)
{
	if (parse_short_decimal(text, number))
		return true;
	char copy[400];
	if (text.size == 0 || text.size >= sizeof copy)
		return false;
	memcpy(copy, text.data, text.size);
	copy[text.size] = 0;
	if (strspn(copy, "0123456789+-.eE") != text.size)
		return false;
	char *end;
	double parsed = strtod(copy, &end);
	if (*end || !isfinite(parsed))
		return false;
	*number = parsed;
	return true;
}

bool rift_parse_integer(RiftStr text, int64_t *number)
{
	size_t start = sign_size(text);
	if (start == text.size)
		return false;
	bool is_negative = text.data[0] == '-';
	uint64_t magnitude = 0, largest = (uint64_t)INT64_MAX + is_negative;
	for (size_t i = start; i < text.size; i++)
	{
		uint64_t digit = (uint64_t)(text.data[i] - '0');
		if (!rift_is_digit(text.data[i]) || magnitude > (largest - digit) / 10)
			return false;
		magnitude = 10 * magnitude + digit;
	}
	*number = is_negative && magnitude ? -(int64_t)(magnitude - 1) - 1 : (int64_t)magnitude;
	return true;
}
