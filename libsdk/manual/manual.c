#include "base/builtin.h"
#include "manual/site.h"

RiftFolderFiles rift_manual_files(RiftArena *arena, const RiftManualPart *parts, size_t part_count)
{
	RiftArena scratch = {0};
	Site site = {
	    .arena = &scratch, .lasting = arena, .parts = parts, .part_count = part_count, .index = {.arena = arena}};
	/* A script and not JSON, since a page that was opened from a file can fetch nothing. */
	rift_append(&site.index, "window.manualIndex = [\n");
	for (size_t i = 0; i < part_count; i++)
		rift_site_add_topics(&site, parts[i].schema);
	for (const RiftManualPart *part = parts; part < parts + part_count; part++)
	{
		for (size_t i = 0; i < part->schema->blocks.count; i++)
			rift_write_block_page(&site, part, part->schema->blocks.items[i]);
		rift_write_name_pages(&site, part);
	}
	rift_write_front_page(&site);
	rift_write_types_page(&site);
	rift_write_rules_page(&site);
	rift_append(&site.index, "];\n");
	rift_site_add_file(&site, RIFT_STR("index.js"), rift_buffer_text(&site.index));
	rift_site_add_file(&site, RIFT_STR("manual.js"), rift_builtin_text("libsdk/manual/site/manual.js"));
	rift_site_add_file(&site, RIFT_STR("manual.css"), rift_builtin_text("libsdk/manual/site/manual.css"));
	rift_arena_free(&scratch);
	return site.files;
}
