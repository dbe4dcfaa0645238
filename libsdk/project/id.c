#include "project/project.h"

#include "base/buffer.h"
#include "base/path.h"
#include "base/table.h"

#include <stdlib.h>
#include <utf8proc.h>

#define LONGEST_ID 64

static bool is_letter_or_digit(char c)
{
	return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
}

bool rift_is_plain_id(RiftStr word)
{
	for (size_t i = 0; i < word.size; i++)
		if (!is_letter_or_digit(word.data[i]) && (i == 0 || (word.data[i] != '_' && word.data[i] != '-')))
			return false;
	return word.size > 0 && word.size <= LONGEST_ID && !rift_is_device_name(word);
}

static RiftStr without_accents_or_capitals(RiftArena *arena, RiftStr name)
{
	utf8proc_uint8_t *folded = NULL;
	utf8proc_ssize_t size = utf8proc_map((const utf8proc_uint8_t *)name.data, (utf8proc_ssize_t)name.size, &folded,
	                                     UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_STRIPMARK | UTF8PROC_CASEFOLD);
	RiftStr copy = size < 0 ? name : rift_str_copy(arena, (RiftStr){(const char *)folded, (size_t)size});
	free(folded);
	return copy;
}

RiftStr rift_plain_id(RiftArena *arena, RiftStr name)
{
	RiftStr folded = without_accents_or_capitals(arena, name);
	RiftBuffer id = {.arena = arena};
	for (size_t i = 0; i < folded.size && id.size < LONGEST_ID - 1; i++)
	{
		if (!is_letter_or_digit(folded.data[i]))
			continue;
		if (id.size && !is_letter_or_digit(folded.data[i - 1]))
			rift_append_char(&id, '_');
		rift_append_char(&id, folded.data[i]);
	}
	/* Names in other scripts still get ids that differ. */
	if (id.size == 0)
		rift_append_format(&id, "mod_%06x", (unsigned)(rift_hash(name.data, name.size, 0) & 0xFFFFFF));
	if (rift_is_device_name(rift_buffer_text(&id)))
		rift_append(&id, "_mod");
	return rift_buffer_text(&id);
}
