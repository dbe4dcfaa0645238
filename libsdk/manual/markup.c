/* The frame of every page, and the pieces that several kinds have. */
#include "base/count_text.h"
#include "base/version.h"
#include "export/source_text.h"
#include "manual/site.h"
#include "manual/snippet.h"

#define LONGEST_ANCHOR 80
#define LONGEST_INDEXED_DOC 120

static const char HEAD[] =
    "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none';script-src 'self' file:;"
    "style-src 'self' file:;img-src data:\">\n"
    "<title>$ &middot; $</title><link rel=\"icon\" href=\"data:,\"><link rel=\"stylesheet\" href=\"manual.css\">\n"
    "<script src=\"manual.js\"></script><script src=\"index.js\" defer></script></head>\n"
    "<body><header><button id=\"menu\" aria-label=\"Contents\">&#9776;</button>"
    "<a href=\"" RIFT_MANUAL_FRONT_PAGE "\"><b>$</b> manual</a>\n"
    "<search><input id=\"search\" type=\"search\" role=\"combobox\" aria-controls=\"results\" aria-expanded=\"false\" "
    "aria-label=\"Search\" placeholder=\"Search components, fields, names and rules\" autocomplete=\"off\" "
    "spellcheck=\"false\"><kbd>/</kbd><div id=\"results\" role=\"listbox\" hidden></div></search>\n"
    "<button id=\"theme\" aria-label=\"Light or dark\" title=\"Light or dark\">&#9680;</button></header>\n"
    "<nav id=\"contents\"><div><a href=\"" RIFT_MANUAL_FRONT_PAGE "\">Overview</a><a href=\"" TYPES_PAGE "\">Types</a>"
    "<a href=\"" RULES_PAGE "\">Rules</a></div></nav>\n<main>\n";

/* A backtick that has no partner is itself. */
static void append_prose(RiftBuffer *out, RiftStr text)
{
	for (size_t open, size;
	     (open = rift_str_find(text, RIFT_STR("`"))) != SIZE_MAX &&
	     (size = rift_str_find(rift_str_slice(text, open + 1, SIZE_MAX), RIFT_STR("`"))) != SIZE_MAX;)
	{
		rift_append_markup_text(out, rift_str_slice(text, 0, open));
		rift_append(out, "<code>");
		rift_append_markup_text(out, rift_str_slice(text, open + 1, open + 1 + size));
		rift_append(out, "</code>");
		text = rift_str_slice(text, open + size + 2, SIZE_MAX);
	}
	rift_append_markup_text(out, text);
}

void rift_page_put(Page *page, const char *markup, const RiftStr *texts, size_t count)
{
	for (size_t i = 0, size; i < count && markup[size = strcspn(markup, "$@")]; i++, markup += size + 1)
	{
		rift_append_bytes(&page->out, markup, size);
		(markup[size] == '$' ? rift_append_markup_text : append_prose)(&page->out, texts[i]);
	}
	rift_append(&page->out, markup);
}

Page rift_page_begin(Site *site, RiftStr path, RiftStr title)
{
	Page page = {.site = site, .path = path, .out = {.arena = site->arena}};
	PUT(&page, HEAD, title, site->parts->schema->game, site->parts->schema->game);
	return page;
}

void rift_site_add_file(Site *site, RiftStr path, RiftStr content)
{
	RiftFolderFile file = {.path = rift_str_copy(site->lasting, path),
	                       .content = rift_str_copy(site->lasting, content)};
	RIFT_PUSH(site->lasting, &site->files, file);
}

void rift_page_end(Page *page)
{
	rift_append(&page->out, "<footer>Written by riftmod " RIFT_VERSION "</footer></main></body></html>\n");
	rift_site_add_file(page->site, page->path, rift_buffer_text(&page->out));
	rift_arena_reset(page->site->arena);
}

void rift_site_index(Site *site, Sort sort, RiftStr name, RiftStr owner, RiftStr doc, RiftStr link)
{
	rift_append_format(&site->index, "[%d", (int)sort);
	rift_append_json_after(&site->index, ",", name);
	rift_append_json_after(&site->index, ",", owner);
	rift_append_json_after(&site->index, ",", rift_shortened(site->arena, doc, LONGEST_INDEXED_DOC));
	rift_append_json_after(&site->index, ",", link);
	rift_append(&site->index, "],\n");
}

/* The dot keeps an anchor apart from the frame's own ids. */
RiftStr rift_page_anchor(Page *page, Sort sort, RiftStr name, RiftStr owner, RiftStr doc)
{
	RiftArena *arena = page->site->arena;
	RiftStr plain = rift_identifier(arena, rift_str_slice(name, 0, LONGEST_ANCHOR), RIFT_SNAKE_CASE);
	RiftStr link = rift_format(arena, "%s#.%s", page->path.data, rift_claim_identifier(arena, &page->anchors, plain));
	rift_site_index(page->site, sort, name, owner, doc, link);
	return rift_str_slice(link, page->path.size + 1, SIZE_MAX);
}

RiftStr rift_counted(RiftArena *arena, size_t count, const char *noun)
{
	RiftBuffer out = {.arena = arena};
	if (*noun)
		rift_append_counted(&out, count, noun);
	else
		rift_append(&out, rift_count_text(count).text);
	return rift_buffer_text(&out);
}

void rift_put_place(Page *page, RiftSighting at)
{
	PUT(page, "<cite>$:$</cite>", at.file->path, rift_format(page->site->arena, "%u", (unsigned)at.line));
}

void rift_put_snippet(Page *page, const RiftSnippet *snippet)
{
	RiftStrList lines = rift_snippet_lines(page->site->arena, snippet->text);
	rift_append(&page->out, "<figure><figcaption>");
	rift_put_place(page, snippet->at);
	rift_append(&page->out, "</figcaption><pre>");
	for (size_t i = 0; i < lines.count; i++)
	{
		size_t line = snippet->first_line + i;
		rift_append_format(&page->out, "<span data-line=\"%zu\"%s>", line,
		                   line == snippet->at.line ? " class=\"here\"" : "");
		PUT(page, "$\n</span>", lines.items[i]);
	}
	rift_append(&page->out, "</pre></figure>\n");
}

void rift_put_words(Page *page, RiftStrList words, size_t most)
{
	for (size_t i = 0; i < RIFT_MIN(words.count, most); i++)
		PUT(page, "<code>$</code> ", words.items[i]);
	if (words.count > most)
		PUT(page, "and $ more", rift_counted(page->site->arena, words.count - most, ""));
}
