/* Slices of text or bytes. */
#ifndef RIFT_BASE_STR_H
#define RIFT_BASE_STR_H

#include "base/memory.h"

#include <stdarg.h>
#include <string.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define RIFT_PRINTF(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined(__GNUC__)
#define RIFT_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define RIFT_PRINTF(format_at, first_at)
#endif

/* Zeroed is empty. It ends in a NUL only where a function says so. */
typedef struct RiftStr
{
	const char *data;
	size_t size;
} RiftStr;

typedef RIFT_ARRAY(RiftStr) RiftStrList;

#define RIFT_STR(literal) ((RiftStr){"" literal, sizeof(literal) - 1})
/* The two arguments of "%.*s". */
#define RIFT_STR_ARG(str) (int)(str).size, (str).data ? (str).data : ""

static inline RiftStr rift_str(const char *text)
{
	return (RiftStr){text, text ? strlen(text) : 0};
}

static inline RiftStr rift_str_between(const char *start, const char *end)
{
	return (RiftStr){start, (size_t)(end - start)};
}

static inline bool rift_str_equal(RiftStr a, RiftStr b)
{
	return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool rift_str_is(RiftStr str, const char *text)
{
	return rift_str_equal(str, rift_str(text));
}

static inline char rift_ascii_lower(char c)
{
	return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

static inline bool rift_is_digit(char c)
{
	return c >= '0' && c <= '9';
}

/* White space as JSON and XML have it. */
static inline bool rift_is_space(char c)
{
	return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

/* ASCII only. */
static inline bool rift_is_letter(char c)
{
	return rift_ascii_lower(c) >= 'a' && rift_ascii_lower(c) <= 'z';
}

/* -1 for any other character. */
static inline int rift_hex_digit(char c)
{
	c = rift_ascii_lower(c);
	return rift_is_digit(c) ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

/* The ending of a regular noun after this count. */
static inline const char *rift_plural(uint64_t count)
{
	return count == 1 ? "" : "s";
}

/* By bytes, so the order is the same in every locale. */
int rift_str_compare(RiftStr a, RiftStr b);
void rift_str_sort(RiftStr *items, size_t count);
/* "nocase" means ASCII letters only. */
bool rift_str_equal_nocase(RiftStr a, RiftStr b);
bool rift_str_starts_with(RiftStr str, RiftStr prefix);
bool rift_str_starts_with_nocase(RiftStr str, RiftStr prefix);
bool rift_str_ends_with(RiftStr str, RiftStr suffix);
bool rift_str_ends_with_nocase(RiftStr str, RiftStr suffix);
/* The offset of the first match, or SIZE_MAX. */
size_t rift_str_find(RiftStr str, RiftStr part);

static inline bool rift_str_has(RiftStr str, const char *part)
{
	return rift_str_find(str, rift_str(part)) != SIZE_MAX;
}

/* Whether it is one of some words with spaces between, such as "min max". */
bool rift_str_is_among(RiftStr str, const char *words);
bool rift_str_is_among_nocase(RiftStr str, const char *words);
/* Both ends are clamped to the size. */
RiftStr rift_str_slice(RiftStr str, size_t start, size_t end);
RiftStr rift_str_trim(RiftStr str);
/* Takes the next field off `rest`: `for (RiftStr field; rift_str_split(&rest, '|', &field);)`. */
bool rift_str_split(RiftStr *rest, char separator, RiftStr *field);

/* These three end in a NUL. */
RiftStr rift_str_copy(RiftArena *arena, RiftStr str);
RiftStr rift_format(RiftArena *arena, const char *format, ...) RIFT_PRINTF(2, 3);
RiftStr rift_format_list(RiftArena *arena, const char *format, va_list arguments) RIFT_PRINTF(2, 0);

/* The whole text must be one finite decimal number, such as `-1.9E-15`, `.5` or `+3`. */
bool rift_parse_number(RiftStr text, double *number);
/* False also when the number does not fit. */
bool rift_parse_integer(RiftStr text, int64_t *number);

#endif
