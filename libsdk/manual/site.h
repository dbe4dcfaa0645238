/* The site while it is written, as the files that write its pages share it. */
#ifndef RIFT_MANUAL_SITE_H
#define RIFT_MANUAL_SITE_H

#include "base/buffer.h"
#include "manual/manual.h"

/* What the search finds. site/manual.js has their names, and ranks them in this order. */
typedef enum Sort
{
	SORT_COMPONENT,
	SORT_BLOCK,
	SORT_EVENT,
	SORT_ACTION,
	SORT_FIELD,
	SORT_INNER_BLOCK,
	SORT_TYPE,
	SORT_NAME,
	SORT_RULE,
	SORT_WORD
} Sort;

typedef struct Mention
{
	const RiftBlock *block;
	const RiftField *field;
} Mention;

/* A block, an enumeration, or a kind of name or file. */
typedef struct Topic
{
	Sort sort;
	RiftStr name, link;
	/* The fields that hold it. */
	RIFT_ARRAY(Mention) mentions;
} Topic;

typedef struct Site
{
	/* The first is emptied at the end of each page. */
	RiftArena *arena, *lasting;
	const RiftManualPart *parts;
	size_t part_count;
	RIFT_ARRAY(Topic *) topics;
	RiftTable topic_indices, link_names;
	/* The entries for the search. */
	RiftBuffer index;
	RiftFolderFiles files;
} Site;

typedef struct Page
{
	Site *site;
	RiftStr path;
	RiftBuffer out;
	RiftTable anchors;
} Page;

#define TYPES_PAGE "types.html"
#define RULES_PAGE "rules.html"

/* markup.c. Each `$` takes a text and each `@` one whose backticks mark code. Whatever they hold, they stay text. */
#define PUT(page, markup, ...) \
	rift_page_put(page, markup, (const RiftStr[]){__VA_ARGS__}, RIFT_COUNT(((const RiftStr[]){__VA_ARGS__})))
void rift_page_put(Page *page, const char *markup, const RiftStr *texts, size_t count);
Page rift_page_begin(Site *site, RiftStr path, RiftStr title);
void rift_page_end(Page *page);
void rift_site_add_file(Site *site, RiftStr path, RiftStr content);
/* An id for a part of the page, by which the search also finds it. `owner` is what it belongs to. */
RiftStr rift_page_anchor(Page *page, Sort sort, RiftStr name, RiftStr owner, RiftStr doc);
void rift_site_index(Site *site, Sort sort, RiftStr name, RiftStr owner, RiftStr doc, RiftStr link);
/* As in `1,200 files`. The noun may be empty. */
RiftStr rift_counted(RiftArena *arena, size_t count, const char *noun);
void rift_put_place(Page *page, RiftSighting at);
void rift_put_snippet(Page *page, const RiftSnippet *snippet);
void rift_put_words(Page *page, RiftStrList words, size_t most);

/* topics.c */
void rift_site_add_topics(Site *site, const RiftSchema *schema);
/* By the address of its declaration. */
Topic *rift_site_topic(const Site *site, const void *subject);
void rift_put_link(Page *page, const void *subject);
/* A paragraph of the fields that hold it, if any do. */
void rift_put_mentions(Page *page, const Topic *topic, const char *lead);

/* A file for each kind of page. */
void rift_write_front_page(Site *site);
void rift_write_block_page(Site *site, const RiftManualPart *part, const RiftBlock *block);
void rift_write_types_page(Site *site);
void rift_write_name_pages(Site *site, const RiftManualPart *part);
void rift_write_rules_page(Site *site);

#endif
