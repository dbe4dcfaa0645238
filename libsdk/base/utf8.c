#include "base/utf8.h"

#include <utf8proc.h>

/* The size of the first character, or 0 if it is not UTF-8. */
static size_t decode(RiftStr text, int32_t *character)
{
	if ((unsigned char)text.data[0] < 0x80)
	{
		*character = (unsigned char)text.data[0];
		return 1;
	}
	utf8proc_ssize_t size =
	    utf8proc_iterate((const utf8proc_uint8_t *)text.data, (utf8proc_ssize_t)text.size, character);
	return size > 0 ? (size_t)size : 0;
}

int32_t rift_utf8_next(RiftStr *rest)
{
	int32_t character;
	size_t size = decode(*rest, &character);
	*rest = rift_str_slice(*rest, size ? size : 1, rest->size);
	return size ? character : RIFT_REPLACEMENT_CHARACTER;
}

static size_t skip_ascii_words(RiftStr text, size_t at)
{
	for (uint64_t word; at + sizeof word <= text.size; at += sizeof word)
	{
		memcpy(&word, text.data + at, sizeof word);
		if (word & 0x8080808080808080u)
			break;
	}
	return at;
}

size_t rift_utf8_valid_size(RiftStr text)
{
	size_t at = 0, size = 1;
	for (int32_t character; size && (at = skip_ascii_words(text, at)) < text.size; at += size)
		size = decode((RiftStr){text.data + at, text.size - at}, &character);
	return at;
}

size_t rift_utf8_length(RiftStr text)
{
	size_t length = 0;
	for (; text.size; length++)
		rift_utf8_next(&text);
	return length;
}

int rift_utf8_width(int32_t character)
{
	return utf8proc_charwidth(character);
}

RiftStr rift_utf8_lower(RiftArena *arena, RiftStr text)
{
	/* In lower case a letter grows from two bytes to three at most. */
	char *lower = RIFT_NEW_RAW(arena, char, text.size + text.size / 2 + 1);
	size_t written = 0;
	for (size_t at = 0; at < text.size;)
	{
		int32_t character;
		size_t size = decode((RiftStr){text.data + at, text.size - at}, &character);
		if (size > 1)
			written += (size_t)utf8proc_encode_char(utf8proc_tolower(character), (utf8proc_uint8_t *)lower + written);
		else
			lower[written++] = rift_ascii_lower(text.data[at]);
		at += size ? size : 1;
	}
	lower[written] = 0;
	return (RiftStr){lower, written};
}
