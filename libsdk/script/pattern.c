#include "script/pattern.h"

#include <ctype.h>

#define NO_MATCH SIZE_MAX
#define MAX_DEPTH 200

/* `at` counts in the subject and `item` in the pattern. */
static size_t match(RiftMatcher *matcher, size_t at, size_t item);

static bool is_in_class(uint8_t c, uint8_t class)
{
	static const char letters[] = "acdglpsuwx";
	static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
	                                    ispunct, isspace, isupper, isalnum, isxdigit};
	const char *letter = class ? strchr(letters, rift_ascii_lower((char)class)) : NULL;
	return letter ? (c < 0x80 && tests[letter - letters](c)) == (class >= 'a') : c == class;
}

static bool is_in_set(uint8_t c, const uint8_t *member, const uint8_t *close)
{
	bool is_wanted = *member != '^';
	for (member += !is_wanted; member < close; member++)
	{
		bool is_escape = *member == '%', is_range = !is_escape && member[1] == '-' && member + 2 < close;
		if (is_escape ? is_in_class(c, member[1]) : is_range ? member[0] <= c && c <= member[2] : *member == c)
			return is_wanted;
		member += is_escape ? 1 : is_range ? 2 : 0;
	}
	return !is_wanted;
}

/* The end of the one-character item that starts at `item`. */
static size_t item_end(const RiftMatcher *matcher, size_t item)
{
	RiftStr pattern = matcher->pattern;
	size_t end = item + (pattern.data[item] == '%' ? 2 : 1);
	if (pattern.data[item] == '[')
	{
		end += pattern.data[end] == '^';
		do
			end += pattern.data[end] == '%' ? 2 : 1;
		while (end < pattern.size && pattern.data[end] != ']');
		end++;
	}
	if (end > pattern.size)
		luaL_error(matcher->lua, "the pattern ends in `%%`, or lacks a `]`");
	rift_sandbox_charge(matcher->lua, end - item);
	return end;
}

static bool item_takes(const RiftMatcher *matcher, size_t item, size_t end, uint8_t c)
{
	const uint8_t *pattern = (const uint8_t *)matcher->pattern.data;
	rift_sandbox_charge(matcher->lua, end - item);
	if (pattern[item] == '[')
		return is_in_set(c, pattern + item + 1, pattern + end - 1);
	return pattern[item] == '%' ? is_in_class(c, pattern[item + 1]) : pattern[item] == '.' || pattern[item] == c;
}

static bool item_matches(const RiftMatcher *matcher, size_t item, size_t end, size_t at)
{
	return at < matcher->subject.size && item_takes(matcher, item, end, (uint8_t)matcher->subject.data[at]);
}

static size_t match_repeated(RiftMatcher *matcher, size_t at, size_t item, size_t end)
{
	char mark = matcher->pattern.data[end];
	size_t result, count = 0;
	if (mark == '-')
	{
		while ((result = match(matcher, at, end + 1)) == NO_MATCH && item_matches(matcher, item, end, at))
			at++;
		return result;
	}
	while ((mark != '?' || count == 0) && item_matches(matcher, item, end, at + count))
		count++;
	for (result = NO_MATCH, count++; result == NO_MATCH && count-- > (mark == '+');)
		result = match(matcher, at + count, end + 1);
	return result;
}

static size_t open_capture(RiftMatcher *matcher, size_t at, size_t item)
{
	if (matcher->capture_count == RIFT_MAX_CAPTURES)
		luaL_error(matcher->lua, "the pattern has too many captures");
	bool is_position = matcher->pattern.data[item + 1] == ')';
	matcher->captures[matcher->capture_count++] = (RiftCapture){at, 0, !is_position, is_position};
	size_t result = match(matcher, at, item + 1 + is_position);
	matcher->capture_count -= result == NO_MATCH;
	return result;
}

static size_t close_capture(RiftMatcher *matcher, size_t at, size_t item)
{
	int index = matcher->capture_count - 1;
	while (index >= 0 && !matcher->captures[index].is_open)
		index--;
	if (index < 0)
		return (size_t)luaL_error(matcher->lua, "the pattern has a `)` too many");
	RiftCapture *capture = &matcher->captures[index];
	*capture = (RiftCapture){.start = capture->start, .size = at - capture->start};
	size_t result = match(matcher, at, item + 1);
	capture->is_open = result == NO_MATCH;
	return result;
}

static size_t skip_balanced(const RiftMatcher *matcher, size_t at, size_t pair)
{
	if (pair + 2 > matcher->pattern.size)
		luaL_error(matcher->lua, "`%%b` needs two characters after it");
	RiftStr subject = matcher->subject;
	char open = matcher->pattern.data[pair], close = matcher->pattern.data[pair + 1];
	for (size_t depth = subject.data[at] == open; depth && ++at < subject.size;)
	{
		rift_sandbox_charge(matcher->lua, 1);
		if (subject.data[at] == close && --depth == 0)
			return at + 1;
		depth += subject.data[at] == open && open != close;
	}
	return NO_MATCH;
}

static size_t skip_repeat_of(const RiftMatcher *matcher, size_t at, int index)
{
	if (index < 0 || index >= matcher->capture_count || matcher->captures[index].is_open)
		return (size_t)luaL_error(matcher->lua, "the pattern has no capture %d", index + 1);
	RiftCapture capture = matcher->captures[index];
	RiftStr subject = matcher->subject, earlier = {subject.data + capture.start, capture.size};
	rift_sandbox_charge(matcher->lua, capture.size);
	bool is_there = !capture.is_position && rift_str_starts_with(rift_str_slice(subject, at, subject.size), earlier);
	return is_there ? at + capture.size : NO_MATCH;
}

/* `%b`, `%f` and `%1`, which take no `*` or the like. */
static size_t skip_special(const RiftMatcher *matcher, size_t at, size_t *item)
{
	char letter = matcher->pattern.data[*item + 1];
	size_t rest = *item + 2;
	if (letter != 'f')
	{
		*item = letter == 'b' ? rest + 2 : rest;
		return letter == 'b' ? skip_balanced(matcher, at, rest) : skip_repeat_of(matcher, at, letter - '1');
	}
	if (matcher->pattern.data[rest] != '[')
		luaL_error(matcher->lua, "`%%f` needs a `[` after it");
	*item = item_end(matcher, rest);
	const uint8_t *subject = (const uint8_t *)matcher->subject.data;
	bool is_frontier =
	    !item_takes(matcher, rest, *item, at ? subject[at - 1] : 0) && item_takes(matcher, rest, *item, subject[at]);
	return is_frontier ? at : NO_MATCH;
}

static size_t match_items(RiftMatcher *matcher, size_t at, size_t item)
{
	RiftStr pattern = matcher->pattern;
	while (at != NO_MATCH && item < pattern.size)
	{
		char c = pattern.data[item], next = pattern.data[item + 1];
		if (c == '(' || c == ')')
			return (c == '(' ? open_capture : close_capture)(matcher, at, item);
		if (c == '$' && item + 1 == pattern.size)
			return at == matcher->subject.size ? at : NO_MATCH;
		if (c == '%' && (next == 'b' || next == 'f' || rift_is_digit(next)))
		{
			rift_sandbox_charge(matcher->lua, 1);
			at = skip_special(matcher, at, &item);
			continue;
		}
		size_t end = item_end(matcher, item);
		if (pattern.data[end] && strchr("*+-?", pattern.data[end]))
			return match_repeated(matcher, at, item, end);
		at = item_matches(matcher, item, end, at) ? at + 1 : NO_MATCH;
		item = end;
	}
	return at;
}

static size_t match(RiftMatcher *matcher, size_t at, size_t item)
{
	if (++matcher->depth > MAX_DEPTH)
		luaL_error(matcher->lua, "the pattern is too complex");
	rift_sandbox_charge(matcher->lua, 1);
	size_t end = match_items(matcher, at, item);
	matcher->depth--;
	return end;
}

size_t rift_match_at(RiftMatcher *matcher, size_t start)
{
	matcher->capture_count = 0;
	return match(matcher, start, 0);
}
