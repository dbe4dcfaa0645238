#include "manual/uses.h"

#include "base/buffer.h"
#include "base/path.h"
#include "manual/snippet.h"

#define LONGEST_VALUE 160

typedef struct Worker
{
	RiftArena scratch, lasting;
	RiftUses uses;
	const RiftVfsFile *file;
	RiftDoc *doc;
	/* Keeps two workers out of one cache line. */
	char apart[64];
} Worker;

typedef struct Search
{
	const RiftSchema *schema;
	RiftVfs *files;
	RiftStr passed_over;
	Worker *workers;
	RiftTask *task;
} Search;

static bool is_before(RiftSighting a, RiftSighting b)
{
	return a.file && (!b.file || a.file < b.file || (a.file == b.file && a.offset < b.offset));
}

static RiftSighting sighting_of(Worker *worker, const RiftNode *node)
{
	return (RiftSighting){worker->file, node->key_span.offset, rift_key_place(worker->doc, node).line};
}

static void take_snippet(Worker *worker, const RiftNode *node, size_t lines_around, size_t merit, RiftSnippet *snippet)
{
	size_t lines_before;
	RiftStr text = rift_snippet_of(worker->doc->source.text, node, lines_around, &lines_before);
	RiftSighting at = sighting_of(worker, node);
	*snippet = (RiftSnippet){at, rift_str_copy(&worker->lasting, text), at.line - (uint32_t)lines_before, merit};
}

/* A vector or a list may be written as a block. */
static RiftStr value_of(RiftArena *arena, const RiftNode *node)
{
	RiftBuffer out = {.arena = arena};
	if (!node->child)
		return node->value;
	for (const RiftNode *part = node->child; part && out.size <= LONGEST_VALUE; part = part->next)
	{
		rift_append(&out, out.size ? ", " : "");
		rift_append_str(&out, part->key);
		rift_append(&out, part->value.size ? " " : "");
		rift_append_str(&out, part->value);
	}
	return rift_buffer_text(&out);
}

/* A worker gets its files in order, so what it sees first is the earliest. */
static void count_value(Worker *worker, RiftFieldUses *uses, const RiftNode *node, RiftStr text)
{
	if (!uses->snippet.at.file)
		take_snippet(worker, node, 2, 0, &uses->snippet);
	text = rift_shortened(&worker->scratch, text, LONGEST_VALUE);
	size_t index = rift_table_get(&uses->value_indices, text);
	if (index == RIFT_NONE)
	{
		RiftValueUse value = {rift_str_copy(&worker->lasting, text), 0, sighting_of(worker, node)};
		index = rift_table_add(&worker->lasting, &uses->value_indices, value.text, uses->values.count);
		RIFT_PUSH(&worker->lasting, &uses->values, value);
	}
	uses->values.items[index].count++;
}

/* The best example is the fullest that can be shown whole. */
static void offer_example(Worker *worker, RiftBlockUses *uses, const RiftNode *node)
{
	size_t merit = node->end - node->key_span.offset <= RIFT_LONGEST_SNIPPET ? 1 + rift_child_count(node) : 0;
	if (node != &worker->doc->root && node->child && (!uses->example.at.file || merit > uses->example.merit))
		take_snippet(worker, node, 0, merit, &uses->example);
}

static void note_name(Worker *worker, const RiftBlock *block, const RiftNode *node)
{
	const RiftNode *id = rift_child_str(node, block->id->name), *title = rift_child(node, "name");
	if (!id || !id->value.size || block->is_partial)
		return;
	RiftArena *arena = &worker->lasting;
	RiftNamedUse named = {block, rift_str_copy(arena, id->value),
	                      rift_str_copy(arena, title && title != id ? title->value : RIFT_STR("")),
	                      sighting_of(worker, id)};
	RIFT_PUSH(arena, &worker->uses.names, named);
}

static void walk_block(Worker *worker, const RiftBlock *block, const RiftNode *node);

static void walk_child(Worker *worker, const RiftBlock *block, RiftBlockUses *uses, const RiftNode *child)
{
	const RiftField *field = rift_block_field(block, child->key), *type = field ? field : block->entries;
	if (!type || child->is_damaged)
		return;
	RiftFieldUses *counted = &uses->fields[field ? field->index : block->fields.count];
	counted->count++;
	if (!field || field->type != RIFT_TYPE_BLOCK || child->value.size)
		count_value(worker, counted, child,
		            !field         ? child->key
		            : field->block ? child->value
		                           : value_of(&worker->scratch, child));
	const RiftBlock *inner = type->classes.count ? rift_blocks_find(&type->classes, child->value) : type->block;
	if (inner)
		walk_block(worker, inner, child);
}

static void walk_block(Worker *worker, const RiftBlock *block, const RiftNode *node)
{
	RiftBlockUses *uses = &worker->uses.blocks[block->index];
	if (!uses->count++)
		uses->fields = RIFT_NEW(&worker->lasting, RiftFieldUses, block->fields.count + 1);
	uses->file_count += uses->last_file != worker->file;
	uses->last_file = worker->file;
	offer_example(worker, uses, node);
	if (block->id)
		note_name(worker, block, node);
	RIFT_EACH_CHILD (child, node)
		walk_child(worker, block, uses, child);
}

/* Placements and settings have the same endings as items. */
static bool is_described_by(const RiftBlock *top, const RiftNode *root)
{
	RIFT_EACH_CHILD (node, root)
		if (top->entries || rift_block_field(top, node->key))
			return true;
	return false;
}

static void search_file(void *context, size_t index, size_t number)
{
	const Search *search = context;
	Worker *worker = &search->workers[number];
	RiftVfsFiles all = rift_vfs_files(search->files);
	const RiftVfsFile *file = worker->file = &all.items[index];
	const RiftBlock *top = rift_schema_top(search->schema, file->path);
	RiftSyntax syntax = rift_syntax_of(file->path);
	RiftTask unheard = {.jobs = 1};
	RiftStr content;
	if (top && !(search->passed_over.size && rift_path_within(search->passed_over, file->path)) &&
	    rift_vfs_read(search->files, file, RIFT_MAX_TEXT_SIZE, &worker->scratch, &content, search->task))
	{
		worker->doc =
		    rift_doc_read_as(&worker->scratch, syntax ? syntax : RIFT_SYNTAX_ENT, file->path, content, &unheard);
		if (is_described_by(top, &worker->doc->root))
		{
			worker->uses.file_count++;
			walk_block(worker, top, &worker->doc->root);
		}
	}
	rift_task_free(&unheard);
	rift_arena_reset(&worker->scratch);
	rift_progress(search->task, "Reading", index + 1, all.count);
}

static void merge_snippets(RiftSnippet *kept, const RiftSnippet *other)
{
	if (other->merit > kept->merit || (other->merit == kept->merit && is_before(other->at, kept->at)))
		*kept = *other;
}

static void merge_fields(RiftArena *arena, RiftFieldUses *kept, const RiftFieldUses *other)
{
	kept->count += other->count;
	merge_snippets(&kept->snippet, &other->snippet);
	for (size_t i = 0; i < other->values.count; i++)
	{
		const RiftValueUse *value = &other->values.items[i];
		size_t index = rift_table_add(arena, &kept->value_indices, value->text, kept->values.count);
		if (index == kept->values.count)
			RIFT_PUSH(arena, &kept->values, (RiftValueUse){.text = value->text});
		RiftValueUse *sum = &kept->values.items[index];
		sum->count += value->count;
		sum->first = is_before(value->first, sum->first) ? value->first : sum->first;
	}
}

static void merge_blocks(RiftArena *arena, const RiftBlock *block, RiftBlockUses *kept, const RiftBlockUses *other)
{
	if (!kept->count || !other->count)
	{
		*kept = kept->count ? *kept : *other;
		return;
	}
	kept->count += other->count;
	kept->file_count += other->file_count;
	merge_snippets(&kept->example, &other->example);
	for (size_t i = 0; i <= block->fields.count; i++)
		merge_fields(arena, &kept->fields[i], &other->fields[i]);
}

static int compare_values(const void *first, const void *second)
{
	const RiftValueUse *a = first, *b = second;
	return a->count != b->count ? RIFT_COMPARE(b->count, a->count) : rift_str_compare(a->text, b->text);
}

static int compare_names(const void *first, const void *second)
{
	const RiftNamedUse *a = first, *b = second;
	int order = RIFT_COMPARE(a->block->id->name_kind->index, b->block->id->name_kind->index);
	order = order ? order : rift_str_compare(a->name, b->name);
	return order ? order : is_before(b->at, a->at) - is_before(a->at, b->at);
}

static void sort_uses(const RiftSchema *schema, RiftUses *uses)
{
	rift_sort(uses->names.items, uses->names.count, sizeof(RiftNamedUse), compare_names);
	for (size_t i = 0; i < schema->blocks.count; i++)
		for (size_t k = 0; uses->blocks[i].count && k <= schema->blocks.items[i]->fields.count; k++)
		{
			RiftFieldUses *field = &uses->blocks[i].fields[k];
			rift_sort(field->values.items, field->values.count, sizeof(RiftValueUse), compare_values);
		}
}

RiftUses rift_find_uses(const RiftSchema *schema, RiftVfs *files, RiftStr passed_over, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	RiftUses uses = {.blocks = RIFT_NEW(arena, RiftBlockUses, schema->blocks.count)};
	Search search = {schema, files, passed_over, RIFT_NEW(arena, Worker, task->jobs), task};
	for (size_t i = 0; i < task->jobs; i++)
		search.workers[i].uses.blocks = RIFT_NEW(arena, RiftBlockUses, schema->blocks.count);
	rift_parallel_for(task->jobs, files ? rift_vfs_files(files).count : 0, search_file, &search);
	for (Worker *worker = search.workers; worker < search.workers + task->jobs; worker++)
	{
		rift_arena_free(&worker->scratch);
		rift_arena_adopt(arena, &worker->lasting);
		uses.file_count += worker->uses.file_count;
		for (size_t i = 0; i < schema->blocks.count; i++)
			merge_blocks(arena, schema->blocks.items[i], &uses.blocks[i], &worker->uses.blocks[i]);
		for (size_t i = 0; i < worker->uses.names.count; i++)
			RIFT_PUSH(arena, &uses.names, worker->uses.names.items[i]);
	}
	sort_uses(schema, &uses);
	return uses;
}
