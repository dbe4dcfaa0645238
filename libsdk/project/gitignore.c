#include "project/gitignore.h"

#include "base/buffer.h"
#include "doc/encoding.h"

/* `build`, `/build/` and `!build` all show that the author has thought about that name. */
static RiftStr name_in(RiftStr line)
{
	line = rift_str_trim(line);
	while (line.size && (line.data[0] == '!' || line.data[0] == '/'))
		line = rift_str_slice(line, 1, SIZE_MAX);
	return rift_str_slice(line, 0, line.size - rift_str_ends_with(line, RIFT_STR("/")));
}

static bool has_word_on(RiftStr text, RiftStr name)
{
	for (RiftStr line; rift_str_split(&text, '\n', &line);)
		if (rift_str_equal(name_in(line), name))
			return true;
	return false;
}

RiftStr rift_gitignore_extended(RiftArena *arena, RiftStr content, RiftStr wanted)
{
	RiftEncoding encoding;
	RiftStr text = rift_text_decode(arena, content, &encoding);
	const char *line_end = rift_line_end_of(text);
	RiftBuffer added = {.arena = arena};
	for (RiftStr line; rift_str_split(&wanted, '\n', &line);)
		if (line.size && !has_word_on(text, name_in(line)))
			rift_append_format(&added, "%.*s%s", RIFT_STR_ARG(line), line_end);
	if (!added.size)
		return RIFT_STR("");

	RiftBuffer out = {.arena = arena};
	rift_append_str(&out, text);
	if (text.size && !rift_str_ends_with(text, RIFT_STR("\n")))
		rift_append(&out, line_end);
	rift_append_str(&out, rift_buffer_text(&added));
	return rift_text_encode(arena, rift_buffer_text(&out), encoding);
}
