/* A component's or block's page: its fields, and how real files use them. */
#include "manual/site.h"
#include "manual/snippet.h"
#include "schema/wording.h"

#include <math.h>

#define MOST_WORDS 24
#define MOST_INNER_NAMES 8
#define LONGEST_INNER_NAME 60
#define VALUES_AT_A_GLANCE 4
#define MOST_VALUES 12

typedef struct BlockPage
{
	Page page;
	RiftArena *arena;
	const RiftBlock *block;
	const RiftBlockUses *uses;
} BlockPage;

static void put_classes(Page *page, const RiftField *field)
{
	for (size_t i = 0; i < field->classes.count; i++)
	{
		rift_append(&page->out, i ? " | " : "");
		rift_put_link(page, field->classes.items[i]);
	}
}

/* As the schema writes it, with each word leading to what it means. */
static void put_type(Page *page, const RiftField *field)
{
	const void *subject = field->enumeration ? (const void *)field->enumeration
	                      : field->name_kind ? (const void *)field->name_kind
	                      : field->file_type ? (const void *)field->file_type
	                                         : (const void *)field->block;
	const Topic *topic = rift_site_topic(page->site, subject);
	RiftStr words = rift_field_type_text(page->site->arena, field);
	words.size -= topic ? topic->name.size : 0;
	rift_append(&page->out, "<span class=\"type\">");
	for (RiftStr word; rift_str_split(&words, ' ', &word) && word.size;)
		PUT(page, "<a href=\"" TYPES_PAGE "#$\">$</a> ", word, word);
	if (field->classes.count)
		put_classes(page, field);
	else if (topic)
		rift_put_link(page, subject);
	rift_append(&page->out, "</span>");
}

static void put_facts(BlockPage *at, const RiftField *field)
{
	Page *page = &at->page;
	RiftStr range = rift_field_range_text(at->arena, field);
	rift_append(&page->out, field->is_required ? "<span class=\"tag strong\">required</span>" : "");
	rift_append(&page->out,
	            field == at->block->key ? "<span class=\"tag\" title=\"Tells repeated blocks apart\">key</span>" : "");
	rift_append(&page->out, field->is_replaced
	                            ? "<span class=\"tag\" title=\"Takes the place of the base's list\">replaces</span>"
	                            : "");
	rift_append(&page->out,
	            field->is_cosmetic ? "<span class=\"tag\" title=\"Players need not agree on it\">cosmetic</span>" : "");
	if (field->defaults.count)
		PUT(page, "<span class=\"fact\">default <code>$</code></span>", rift_field_default_text(at->arena, field));
	if (range.size)
		PUT(page, "<span class=\"fact\">$</span>", range);
}

static void put_choices(Page *page, const RiftField *field)
{
	const RiftEnum *words = field->enumeration;
	if (!words && !(field->file_type && field->file_type->extensions.count))
		return;
	PUT(page, "<p class=\"aside\">$ ",
	    rift_str(!words                           ? "Ends in"
	             : words->is_open                 ? "Such as"
	             : field->type == RIFT_TYPE_FLAGS ? "Any of"
	                                              : "One of"));
	rift_put_words(page, words ? words->words : field->file_type->extensions, MOST_WORDS);
	rift_append(&page->out, "</p>");
}

static void put_inner_names(BlockPage *at, const RiftBlock *block)
{
	RiftStrList names = {0};
	for (size_t i = 0; i < RIFT_MIN(block->fields.count, MOST_INNER_NAMES); i++)
		if (!block->fields.items[i].is_component)
			RIFT_PUSH(at->arena, &names, rift_shortened(at->arena, block->fields.items[i].name, LONGEST_INNER_NAME));
	if (!names.count)
		return;
	rift_append(&at->page.out, "<p class=\"aside\">Holds ");
	rift_put_words(&at->page, names, SIZE_MAX);
	rift_append(&at->page.out, names.count < block->fields.count ? "and more</p>" : "</p>");
}

static void put_share(Page *page, size_t count, size_t whole)
{
	rift_append_format(&page->out, "<svg class=\"share\"><rect height=\"6\" width=\"%zu%%\"/></svg>",
	                   RIFT_MAX(100 * RIFT_MIN(count, whole) / whole, 2));
}

static RiftStr shown_value(const RiftValueUse *value)
{
	return rift_str_trim(value->text).size ? value->text : RIFT_STR("\"\"");
}

static void put_extremes(Page *page, const RiftFieldUses *uses)
{
	double low = INFINITY, high = -INFINITY, number;
	for (size_t i = 0; i < uses->values.count; i++)
		if (rift_parse_number(uses->values.items[i].text, &number))
		{
			low = RIFT_MIN(low, number);
			high = RIFT_MAX(high, number);
		}
	if (low < high)
		rift_append_format(&page->out, ", from %.9g to %.9g", low, high);
}

static void put_glance(BlockPage *at, const RiftField *field, const RiftFieldUses *uses)
{
	Page *page = &at->page;
	rift_append(&page->out, "<summary>In use: ");
	for (size_t i = 0; i < RIFT_MIN(uses->values.count, VALUES_AT_A_GLANCE); i++)
		PUT(page, "<code>$</code> ", shown_value(&uses->values.items[i]));
	PUT(page, "<span>$", rift_counted(at->arena, uses->values.count, field == at->block->entries ? "key" : "value"));
	if (field != at->block->entries && (field->type == RIFT_TYPE_NUMBER || field->type == RIFT_TYPE_INTEGER))
		put_extremes(page, uses);
	rift_append(&page->out, "</span></summary>");
}

static void put_values(BlockPage *at, const RiftField *field, const RiftFieldUses *uses)
{
	Page *page = &at->page;
	rift_append(&page->out, "<details>");
	put_glance(at, field, uses);
	rift_append(&page->out, "<table class=\"values\"><tr><th>Value<th>Uses<th><th>First in");
	for (const RiftValueUse *value = uses->values.items;
	     value < uses->values.items + RIFT_MIN(uses->values.count, MOST_VALUES); value++)
	{
		PUT(page, "\n<tr><td><code>$</code><td>$<td>", shown_value(value), rift_counted(at->arena, value->count, ""));
		put_share(page, value->count, uses->values.items[0].count);
		rift_append(&page->out, "<td>");
		rift_put_place(page, value->first);
	}
	rift_append(&page->out, "</table>");
	rift_put_snippet(page, &uses->snippet);
	rift_append(&page->out, "</details>");
}

/* `uses` may be NULL. */
static void put_field(BlockPage *at, const RiftField *field, RiftStr heading, const RiftFieldUses *uses)
{
	Page *page = &at->page;
	RiftStr doc = rift_field_doc(field);
	if (heading.size)
		PUT(page, "<section class=\"field\"><h3><i>$</i> ", heading);
	else
	{
		RiftStr anchor = rift_page_anchor(page, SORT_FIELD, field->name, at->block->name, doc);
		PUT(page, "<section class=\"field\" id=\"$\"><h3><a class=\"name\" href=\"#$\">$</a> ", anchor, anchor,
		    field->name);
	}
	put_type(page, field);
	put_facts(at, field);
	if (uses && uses->count)
	{
		PUT(page, "<span class=\"count\">$ ", rift_counted(at->arena, uses->count, "use"));
		put_share(page, uses->count, at->uses->count);
		rift_append(&page->out, "</span>");
	}
	PUT(page, doc.size ? "</h3><p>@</p>" : "</h3>", doc);
	put_choices(page, field);
	if (field->block && !field->classes.count)
		put_inner_names(at, field->block);
	if (uses && uses->values.count)
		put_values(at, field, uses);
	rift_append(&page->out, "</section>\n");
}

static void put_fields(BlockPage *at, const char *heading)
{
	const RiftBlock *block = at->block;
	const RiftFieldUses *uses = at->uses->fields;
	RiftBuffer *out = &at->page.out;
	rift_append_format(out, "<h2>%s</h2>\n", heading);
	size_t size_before = out->size;
	if (block->label)
		put_field(at, block->label, RIFT_STR("before the brace"), NULL);
	for (size_t i = 0; i < block->fields.count; i++)
		if (!block->fields.items[i].is_component)
			put_field(at, &block->fields.items[i], RIFT_STR(""), uses ? &uses[i] : NULL);
	if (block->keys)
		put_field(at, block->keys, RIFT_STR("any other key is"), NULL);
	if (block->entries)
		put_field(at, block->entries, RIFT_STR("any other key holds"), uses ? &uses[block->fields.count] : NULL);
	if (block->takes_components)
		rift_append(out,
		            "<p>Any <a href=\"" RIFT_MANUAL_FRONT_PAGE "#components\">component</a> may stand in it.</p>\n");
	if (out->size == size_before)
		rift_append(out, "<p class=\"aside\">None.</p>\n");
}

static void put_standing(BlockPage *at, const RiftManualPart *part, const Topic *topic)
{
	Page *page = &at->page;
	const RiftBlock *block = at->block;
	if (block->file_endings.count)
	{
		rift_append(&page->out, "<p class=\"aside\">The top level of files that end in ");
		rift_put_words(page, block->file_endings, SIZE_MAX);
		rift_append(&page->out, "</p>\n");
	}
	rift_put_mentions(page, topic, block->is_repeated ? "Stands, any number of times, in" : "Stands in");
	if (block->is_partial)
		rift_append(&page->out,
		            "<p class=\"aside\">It changes something defined elsewhere, so nothing in it is required.</p>\n");
	if (at->uses->count)
		PUT(page, "<p class=\"aside\">$ in $ of $.</p>\n", rift_counted(at->arena, at->uses->count, "use"),
		    rift_counted(at->arena, at->uses->file_count, "file"), rift_str(part->source));
}

void rift_write_block_page(Site *site, const RiftManualPart *part, const RiftBlock *block)
{
	static const char *const sorts[] = {[SORT_COMPONENT] = "Component",
	                                    [SORT_BLOCK] = "Block",
	                                    [SORT_EVENT] = "Event",
	                                    [SORT_ACTION] = "Action",
	                                    [SORT_INNER_BLOCK] = "Block"};
	const Topic *topic = rift_site_topic(site, block);
	BlockPage at = {rift_page_begin(site, topic->link, block->name), site->arena, block,
	                &part->uses.blocks[block->index]};
	RiftStr owner = part == site->parts ? RIFT_STR("") : part->schema->game;
	rift_site_index(site, topic->sort, block->name, owner, block->doc, topic->link);
	PUT(&at.page, "<p class=\"sort\">$$$</p><h1>$</h1>\n", rift_str(sorts[topic->sort]),
	    rift_str(owner.size ? " of " : ""), owner, block->name);
	PUT(&at.page, block->doc.size ? "<p class=\"lead\">@</p>\n" : "", block->doc);
	put_standing(&at, part, topic);
	put_fields(&at, topic->sort == SORT_EVENT || topic->sort == SORT_ACTION ? "Parameters" : "Fields");
	if (at.uses->example.at.file)
	{
		rift_append(&at.page.out, "<h2>Example</h2>\n");
		rift_put_snippet(&at.page, &at.uses->example);
	}
	rift_page_end(&at.page);
}
