/* The texts that a page is made from. No markup of the author's may come out as HTML. */
#include "workshop/changelog.h"
#include "workshop/markdown.h"
#include "workshop/privacy.h"
#include "workshop/upload.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	RiftArena arena = {0};
	RiftStr text = {(const char *)data, size};
	rift_markdown_convert(text, RIFT_BBCODE, &arena);
	RiftStrList blocks = rift_markdown_convert(text, RIFT_HTML, &arena);
	for (size_t i = 0; i < blocks.count; i++)
		if (rift_str_find(blocks.items[i], RIFT_STR("<s>")) != SIZE_MAX)
			abort();
	rift_changelog_entry(text, RIFT_STR("1.2"));
	RiftStrList paths = rift_find_private_paths(&arena, text, RIFT_STR("D:/mods/buoy"));
	for (size_t i = 0; i < paths.count; i++)
		rift_telling_part(paths.items[i]);
	rift_vdf_value(text, "publishedfileid");
	rift_arena_free(&arena);
	return 0;
}
