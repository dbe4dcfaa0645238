/* For each kind of name, the definitions that were found, on as many pages as a browser shows at once with ease. */
#include "base/path.h"
#include "manual/site.h"

#define NAMES_ON_A_PAGE 1000

typedef struct Listing
{
	const RiftNameKind *kind;
	const Topic *topic;
	const char *source;
	const RiftNamedUse *names;
	size_t count;
} Listing;

static RiftStr page_path(RiftArena *arena, const Listing *listing, size_t first)
{
	RiftStr stem = rift_path_stem(listing->topic->link);
	return first ? rift_format(arena, "%.*s-%zu.html", RIFT_STR_ARG(stem), first / NAMES_ON_A_PAGE + 1)
	             : listing->topic->link;
}

static void put_pager(Page *page, const Listing *listing, size_t shown)
{
	RiftArena *arena = page->site->arena;
	rift_append(&page->out, "<p class=\"pager\">");
	for (size_t first = 0; listing->count > NAMES_ON_A_PAGE && first < listing->count; first += NAMES_ON_A_PAGE)
		PUT(page,
		    first == shown ? "<a href=\"$\" title=\"$\" aria-current=\"page\">$</a> "
		                   : "<a href=\"$\" title=\"$\">$</a> ",
		    page_path(arena, listing, first), listing->names[first].name,
		    rift_counted(arena, first / NAMES_ON_A_PAGE + 1, ""));
	rift_append(&page->out, "</p>\n");
}

static void put_names(Page *page, const Listing *listing, size_t first)
{
	PUT(page, "<h2>$ in $</h2>\n", rift_counted(page->site->arena, listing->count, "definition"),
	    rift_str(listing->source));
	put_pager(page, listing, first);
	rift_append(&page->out, "<table>\n");
	for (size_t i = first; i < RIFT_MIN(listing->count, first + NAMES_ON_A_PAGE); i++)
	{
		const RiftNamedUse *named = &listing->names[i];
		PUT(page, "<tr id=\"$\"><td><code>$</code> $<td>",
		    rift_page_anchor(page, SORT_NAME, named->name, listing->kind->name, named->title), named->name,
		    named->title);
		rift_put_place(page, named->at);
		rift_append_char(&page->out, '\n');
	}
	rift_append(&page->out, "</table>\n");
}

static void write_page(Site *site, const Listing *listing, size_t first)
{
	const RiftNameKind *kind = listing->kind;
	Page page = rift_page_begin(site, page_path(site->arena, listing, first), kind->name);
	PUT(&page, "<p class=\"sort\">Kind of name</p><h1>$</h1><p class=\"lead\">@</p>\n", kind->name, kind->doc);
	if (kind->is_namespaced)
		rift_append(&page.out,
		            "<p class=\"aside\">A name without a colon belongs to the project that writes it.</p>\n");
	rift_put_mentions(&page, listing->topic, "Given in");
	if (listing->count)
		put_names(&page, listing, first);
	rift_page_end(&page);
}

void rift_write_name_pages(Site *site, const RiftManualPart *part)
{
	const RiftNamedUse *names = part->uses.names.items;
	for (size_t i = 0, next = 0; i < part->schema->name_kinds.count; i++)
	{
		const RiftNameKind *kind = part->schema->name_kinds.items[i];
		Listing listing = {kind, rift_site_topic(site, kind), part->source, names ? names + next : NULL, 0};
		for (; names && next < part->uses.names.count && names[next].block->id->name_kind == kind; next++)
			listing.count++;
		rift_site_index(site, SORT_TYPE, kind->name, RIFT_STR(""), kind->doc, listing.topic->link);
		for (size_t first = 0; first == 0 || first < listing.count; first += NAMES_ON_A_PAGE)
			write_page(site, &listing, first);
	}
}
