/* Where each declaration is described and which fields hold it, known before any page is written. */
#include "export/source_text.h"
#include "manual/site.h"

#define LONGEST_LINK_NAME 80
#define MOST_MENTIONS 30

/* Its link is a plain name, which no other has in any letter case, between `before` and `after`. */
static void add_topic(Site *site, const void *subject, Sort sort, RiftStr name, const char *before, const char *after)
{
	RiftArena *arena = site->lasting;
	RiftStr plain = rift_str_slice(rift_identifier(arena, name, RIFT_SNAKE_CASE), 0, LONGEST_LINK_NAME);
	RiftStr start = rift_format(arena, "%s%.*s", before, RIFT_STR_ARG(plain));
	Topic *topic = RIFT_NEW(arena, Topic, 1);
	*topic = (Topic){
	    sort, name, rift_format(arena, "%s%s", rift_claim_identifier(arena, &site->link_names, start), after), {0}};
	RiftStr key = rift_str_copy(arena, (RiftStr){(const char *)&subject, sizeof subject});
	if (rift_table_add(arena, &site->topic_indices, key, site->topics.count) == site->topics.count)
		RIFT_PUSH(arena, &site->topics, topic);
}

Topic *rift_site_topic(const Site *site, const void *subject)
{
	size_t index = rift_table_get(&site->topic_indices, (RiftStr){(const char *)&subject, sizeof subject});
	return index == RIFT_NONE ? NULL : site->topics.items[index];
}

static void add_blocks(Site *site, RiftBlockList blocks, Sort sort, const char *before)
{
	for (size_t i = 0; i < blocks.count; i++)
	{
		bool is_inner = sort == SORT_BLOCK && rift_str_has(blocks.items[i]->name, ".");
		if (!rift_site_topic(site, blocks.items[i]))
			add_topic(site, blocks.items[i], is_inner ? SORT_INNER_BLOCK : sort, blocks.items[i]->name, before,
			          ".html");
	}
}

static void mention(Site *site, const void *subject, Mention by)
{
	Topic *topic = rift_site_topic(site, subject);
	if (topic)
		RIFT_PUSH(site->lasting, &topic->mentions, by);
}

static void add_mentions(Site *site, const RiftBlock *block, const RiftField *field)
{
	const void *subjects[] = {field->enumeration, field->name_kind, field->file_type,
	                          field->classes.count ? NULL : field->block};
	for (size_t i = 0; i < RIFT_COUNT(subjects); i++)
		mention(site, subjects[i], (Mention){block, field});
	for (size_t i = 0; i < field->classes.count; i++)
		mention(site, field->classes.items[i], (Mention){block, field});
}

void rift_site_add_topics(Site *site, const RiftSchema *schema)
{
	add_blocks(site, schema->components, SORT_COMPONENT, "component-");
	add_blocks(site, schema->events, SORT_EVENT, "event-");
	add_blocks(site, schema->actions, SORT_ACTION, "action-");
	add_blocks(site, schema->blocks, SORT_BLOCK, "block-");
	for (size_t i = 0; i < schema->enums.count; i++)
		add_topic(site, schema->enums.items[i], SORT_TYPE, schema->enums.items[i]->name, TYPES_PAGE "#words-", "");
	for (size_t i = 0; i < schema->file_types.count; i++)
		add_topic(site, schema->file_types.items[i], SORT_TYPE, schema->file_types.items[i]->name, TYPES_PAGE "#file-",
		          "");
	for (size_t i = 0; i < schema->name_kinds.count; i++)
		add_topic(site, schema->name_kinds.items[i], SORT_TYPE, schema->name_kinds.items[i]->name, "names-", ".html");
	for (size_t i = 0; i < schema->blocks.count; i++)
	{
		const RiftBlock *block = schema->blocks.items[i];
		for (size_t k = 0; k < block->fields.count; k++)
			add_mentions(site, block, &block->fields.items[k]);
		if (block->entries)
			add_mentions(site, block, block->entries);
	}
}

void rift_put_link(Page *page, const void *subject)
{
	const Topic *topic = rift_site_topic(page->site, subject);
	PUT(page, "<a href=\"$\">$</a>", topic->link, topic->name);
}

void rift_put_mentions(Page *page, const Topic *topic, const char *lead)
{
	size_t count = topic->mentions.count;
	for (size_t i = 0; i < RIFT_MIN(count, MOST_MENTIONS); i++)
	{
		Mention by = topic->mentions.items[i];
		bool is_named = !rift_str_equal(by.field->name, topic->name) && by.field != by.block->entries;
		PUT(page, i ? ", " : "<p class=\"aside\">$ ", rift_str(lead));
		rift_put_link(page, by.block);
		PUT(page, is_named ? ".$" : "", by.field->name);
	}
	if (count > MOST_MENTIONS)
		PUT(page, " and $ more", rift_counted(page->site->arena, count - MOST_MENTIONS, ""));
	rift_append(&page->out, count ? "</p>\n" : "");
}
