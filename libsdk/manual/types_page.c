#include "manual/site.h"
#include "schema/wording.h"

typedef struct TypeRow
{
	const char *word, *meaning;
	/* Words that follow the meaning. May be NULL. */
	RiftStrList (*words)(RiftArena *arena);
} TypeRow;

static const TypeRow rows[] = {
    {"text", "Anything.", NULL},
    {"integer", "`12`, `-3`, up to 64 bits.", NULL},
    {"number", "`0.5`, `1.9E-15`, `15%` (0.15) or `0,5`. `1,000` is refused, since it can be read two ways.", NULL},
    {"boolean", "In any letter case, one of", rift_switch_words},
    {"duration", "Such as `0.4s` or `250ms`. A bare number is seconds. The units are", rift_duration_units},
    {"date", "`10-26` or `26 October` for every year, and `2024-01-20` or `20 Jan 2024` for one.", NULL},
    {"vector2", "Two numbers, written as for `vector3`.", NULL},
    {"vector3", "`0 1 0`, `0,1,0`, a JSON array, or a block of `x`, `y` and `z` in which a part left out is 0.", NULL},
    {"vector4", "Four numbers, the last being `w`.", NULL},
    {"colour", "`#f80`, `#ff8800`, `#ff880080`, three or four numbers from 0 to 1, or a block of `r g b a`.", NULL},
    {"flags", "Any of an enumeration's words, joined by `|`, commas or spaces.", NULL},
    {"id", "The name that this block defines.", NULL},
    {"ref", "A name that is defined somewhere. `\"\"` is none.", NULL},
    {"base", "The name of the definition that this one inherits from.", NULL},
    {"file", "A path from the top of the mod.", NULL},
    {"list", "Any number: the key given again, several values after one key, or a JSON array.", NULL},
    {"any", "Whatever is there. It is not checked.", NULL},
};

static void put_values(Page *page)
{
	rift_append(&page->out, "<h2>Values</h2>\n<table>\n");
	for (const TypeRow *row = rows; row < rows + RIFT_COUNT(rows); row++)
	{
		RiftStr word = rift_str(row->word), meaning = rift_str(row->meaning);
		rift_site_index(page->site, SORT_TYPE, word, RIFT_STR(""), meaning,
		                rift_format(page->site->arena, TYPES_PAGE "#%s", row->word));
		PUT(page, "<tr id=\"$\"><td class=\"type\">$<td>@ ", word, word, meaning);
		if (row->words)
			rift_put_words(page, row->words(page->site->arena), SIZE_MAX);
	}
	rift_append(&page->out, "</table>\n");
}

static const Topic *put_word_list(Page *page, const void *subject, RiftStr doc, RiftStrList words, const char *tag)
{
	const Topic *topic = rift_site_topic(page->site, subject);
	rift_site_index(page->site, SORT_TYPE, topic->name, RIFT_STR(""), doc, topic->link);
	PUT(page, "<section class=\"field\" id=\"$\"><h3><a class=\"name\" href=\"$\">$</a>",
	    rift_str_slice(topic->link, strlen(TYPES_PAGE "#"), SIZE_MAX), topic->link, topic->name);
	PUT(page, tag ? "<span class=\"tag\">$</span></h3>" : "</h3>", rift_str(tag));
	PUT(page, doc.size ? "<p>@</p><p>" : "<p>", doc);
	rift_put_words(page, words, SIZE_MAX);
	rift_append(&page->out, "</p>");
	rift_put_mentions(page, topic, "For");
	rift_append(&page->out, "</section>\n");
	return topic;
}

static void put_enumerations(Page *page, const RiftSchema *schema)
{
	for (size_t i = 0; i < schema->enums.count; i++)
	{
		const RiftEnum *set = schema->enums.items[i];
		const Topic *topic = put_word_list(page, set, set->doc, set->words, set->is_open ? "only a sample" : NULL);
		for (size_t k = 0; k < set->words.count; k++)
			rift_site_index(page->site, SORT_WORD, set->words.items[k], set->name, RIFT_STR(""), topic->link);
	}
}

static void put_file_types(Page *page, const RiftSchema *schema)
{
	for (size_t i = 0; i < schema->file_types.count; i++)
	{
		const RiftFileType *type = schema->file_types.items[i];
		put_word_list(page, type, type->doc, type->extensions, "file");
	}
}

static void put_name_kinds(Page *page, const RiftSchema *schema)
{
	for (size_t i = 0; i < schema->name_kinds.count; i++)
	{
		rift_append(&page->out, "<tr><td>");
		rift_put_link(page, schema->name_kinds.items[i]);
		PUT(page, "<td>@\n", schema->name_kinds.items[i]->doc);
	}
}

void rift_write_types_page(Site *site)
{
	Page page = rift_page_begin(site, RIFT_STR(TYPES_PAGE), RIFT_STR("Types"));
	rift_append(&page.out,
	            "<p class=\"sort\">Reference</p><h1>Types</h1><p class=\"lead\">What a field can take.</p>\n");
	put_values(&page);
	rift_append(&page.out, "<h2>Kinds of name</h2>\n<table>\n");
	for (size_t i = 0; i < site->part_count; i++)
		put_name_kinds(&page, site->parts[i].schema);
	rift_append(&page.out, "</table>\n<h2>Kinds of file, and enumerations</h2>\n");
	for (size_t i = 0; i < site->part_count; i++)
	{
		put_file_types(&page, site->parts[i].schema);
		put_enumerations(&page, site->parts[i].schema);
	}
	rift_page_end(&page);
}
