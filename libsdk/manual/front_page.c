#include "manual/site.h"

static int compare_names(const void *a, const void *b)
{
	return rift_str_compare((*(const RiftBlock *const *)a)->name, (*(const RiftBlock *const *)b)->name);
}

static size_t own_field_count(const RiftBlock *block)
{
	size_t count = 0;
	for (size_t i = 0; i < block->fields.count; i++)
		count += !block->fields.items[i].is_component;
	return count;
}

static RiftBlockList blocks_of_sort(const Site *site, const RiftSchema *schema, Sort sort)
{
	RiftBlockList blocks = {0};
	for (size_t i = 0; i < schema->blocks.count; i++)
		if (rift_site_topic(site, schema->blocks.items[i])->sort == sort)
			RIFT_PUSH(site->arena, &blocks, schema->blocks.items[i]);
	rift_sort(blocks.items, blocks.count, sizeof(const RiftBlock *), compare_names);
	return blocks;
}

static void put_cards(Page *page, const RiftManualPart *part, Sort sort, const char *heading)
{
	RiftArena *arena = page->site->arena;
	RiftBlockList blocks = blocks_of_sort(page->site, part->schema, sort);
	if (!blocks.count)
		return;
	rift_append_format(&page->out, "%s<div class=\"cards\">\n", heading);
	for (size_t i = 0; i < blocks.count; i++)
	{
		const RiftBlock *block = blocks.items[i];
		size_t use_count = part->uses.blocks[block->index].count;
		PUT(page, "<a href=\"$\"><b>$</b><span>@</span><small>$", rift_site_topic(page->site, block)->link, block->name,
		    block->doc, rift_counted(arena, own_field_count(block), "field"));
		PUT(page, use_count ? " &middot; $</small></a>\n" : "</small></a>\n", rift_counted(arena, use_count, "use"));
	}
	rift_append(&page->out, "</div>\n");
}

static void put_totals(Page *page, const RiftManualPart *game)
{
	RiftArena *arena = page->site->arena;
	const RiftSchema *schema = game->schema;
	size_t field_count = 0;
	for (size_t i = 0; i < schema->blocks.count; i++)
		field_count += own_field_count(schema->blocks.items[i]);
	PUT(page, "<p class=\"aside\">$ and $.", rift_counted(arena, schema->components.count, "component"),
	    rift_counted(arena, field_count, "field"));
	if (game->uses.file_count)
		PUT(page, " The uses shown are from $ of $.", rift_counted(arena, game->uses.file_count, "file"),
		    rift_str(game->source));
	if (!schema->is_complete)
		rift_append(&page->out, " The game may know more than is listed here.");
	rift_append(&page->out, "</p>\n");
}

static void put_files(Page *page, const RiftSchema *schema)
{
	rift_append(&page->out, "<h2>Files</h2>\n<table><tr><th>Ends in<th>Top level\n");
	for (size_t i = 0; i < schema->tops.count; i++)
	{
		rift_append(&page->out, "<tr><td>");
		rift_put_words(page, schema->tops.items[i]->file_endings, SIZE_MAX);
		rift_append(&page->out, "<td>");
		rift_put_link(page, schema->tops.items[i]);
	}
	rift_append(&page->out, "</table>\n");
}

void rift_write_front_page(Site *site)
{
	const RiftManualPart *game = site->parts;
	Page page = rift_page_begin(site, RIFT_STR(RIFT_MANUAL_FRONT_PAGE), RIFT_STR("Overview"));
	PUT(&page, "<p class=\"sort\">Game</p><h1>$</h1><p class=\"lead\">@</p>\n", game->schema->game, game->schema->doc);
	put_totals(&page, game);
	put_cards(&page, game, SORT_COMPONENT, "<h2 id=\"components\">Components</h2>");
	put_cards(&page, game, SORT_BLOCK, "<h2>Blocks</h2>");
	put_cards(&page, game, SORT_EVENT, "<h2>Events</h2>");
	put_cards(&page, game, SORT_ACTION, "<h2>Actions</h2>");
	put_files(&page, game->schema);
	for (const RiftManualPart *part = game + 1; part < site->parts + site->part_count; part++)
	{
		PUT(&page, "<h2>$</h2><p>@</p>\n", part->schema->game, part->schema->doc);
		put_cards(&page, part, SORT_COMPONENT, "");
		put_cards(&page, part, SORT_BLOCK, "");
	}
	rift_page_end(&page);
}
