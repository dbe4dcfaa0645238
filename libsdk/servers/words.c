#include "servers/words.h"

bool rift_is_plain_name(RiftStr name)
{
	for (size_t i = 0; i < name.size; i++)
		if ((unsigned char)name.data[i] <= ' ' || strchr("\"'\\{}[]<>&,;:|#", name.data[i]))
			return false;
	return name.size && rift_str_find(name, RIFT_STR("//")) == SIZE_MAX;
}

static bool continues_name(char c)
{
	return rift_is_letter(c) || rift_is_digit(c) || (unsigned char)c >= 0x80 || (c && strchr("_-./\\:", c));
}

bool rift_find_word(RiftStr text, RiftSpan within, RiftStr word, RiftSpan *found)
{
	RiftStr part = rift_span_text(text, within);
	for (size_t at = 0, next; word.size && (next = rift_str_find(rift_str_slice(part, at, SIZE_MAX), word)) != SIZE_MAX;
	     at++)
	{
		at += next;
		size_t end = at + word.size;
		if ((at && continues_name(part.data[at - 1])) || (end < part.size && continues_name(part.data[end])))
			continue;
		*found = rift_span_from(within.offset + at, within.offset + end);
		return true;
	}
	return false;
}
