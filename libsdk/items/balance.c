#include "items/tables.h"

typedef struct Balance
{
	RiftArena *arena;
	RiftCsv *csv;
	size_t id_column;
	/* For each column. One that is passed over has no steps. */
	RiftFieldPath *paths;
	RiftTable seen_ids;
	RiftTask *task;
} Balance;

RiftCsv *rift_sheet_read(RiftArena *arena, RiftStr name, RiftStr content, RiftTask *task)
{
	RiftCsv *csv = rift_csv_read(arena, RIFT_CSV_SPREADSHEET, name, content, task);
	if (csv->header.count < 2 && !csv->has_errors)
		rift_report(task, RIFT_DIAG_BAD_TABLE, (RiftPlace){.file = name},
		            "there is no header with two columns or more");
	return csv;
}

static const RiftField *leaf_of(RiftFieldPath path)
{
	return path.steps[path.count - 1].field;
}

static bool picks_one_value(RiftFieldPath path)
{
	for (size_t i = 0; i + 1 < path.count; i++)
		if (path.steps[i].field->is_list && path.steps[i].entry.size == 0)
			return false;
	return leaf_of(path)->type != RIFT_TYPE_BLOCK && leaf_of(path)->type != RIFT_TYPE_ID &&
	       path.steps[path.count - 1].entry.size == 0;
}

static bool parse_heading(Balance *balance, const RiftBlock *item, RiftStr text, RiftPlace place, RiftFieldPath *path)
{
	RiftTask own = {.jobs = 1};
	bool is_path = rift_field_path_parse(balance->arena, item, text, place, path, &own);
	for (size_t i = 0; i < own.diagnostics.count; i++)
	{
		RiftDiagnostic *fault = rift_report_copy(balance->task, own.diagnostics.items[i]);
		if (!fault->help.size)
			rift_help(balance->task, fault, "start the heading with `#` if the column is for notes");
	}
	rift_task_free(&own);
	return is_path;
}

static RiftFieldPath read_heading(Balance *balance, const RiftBlock *item, RiftToken heading)
{
	RiftFieldPath path = {0};
	RiftPlace place = rift_source_place(&balance->csv->source, heading.span);
	if (rift_is_note_heading(heading.text) || !parse_heading(balance, item, heading.text, place, &path) ||
	    picks_one_value(path))
		return path;
	rift_report(balance->task, RIFT_DIAG_BAD_TABLE, place,
	            "a column holds one value, such as `Projectile.damage` or `Stat[zoom].value`, which `%.*s` is not",
	            RIFT_STR_ARG(heading.text));
	return (RiftFieldPath){0};
}

static RiftNode *new_node(RiftArena *arena, RiftStr key, RiftStr value, RiftSpan span)
{
	RiftNode *node = rift_node_new(arena, key, value);
	node->key_span = node->value_span = span;
	node->end = span.offset + span.length;
	return node;
}

static RiftNode *add_node(Balance *balance, RiftNode *parent, RiftStr key, RiftStr value, RiftSpan span)
{
	RiftBlockBuilder block = rift_block_builder(parent);
	return rift_block_add(&block, new_node(balance->arena, key, value, span));
}

static RiftNode *enter_block(Balance *balance, RiftNode *parent, RiftPathStep step, RiftSpan span)
{
	for (RiftNode *child = parent->child; child; child = child->next)
		if (rift_str_equal(child->key, step.field->name) &&
		    (step.entry.size == 0 || rift_str_equal(child->child->value, step.entry)))
			return child;
	RiftNode *block = add_node(balance, parent, step.field->name, (RiftStr){0}, span);
	if (step.entry.size)
		add_node(balance, block, step.field->block->key->name, step.entry, span);
	return block;
}

static bool holds_number(RiftFieldPath path)
{
	RiftType type = leaf_of(path)->type;
	return type == RIFT_TYPE_NUMBER || type == RIFT_TYPE_INTEGER || type == RIFT_TYPE_DURATION;
}

static void add_cell(Balance *balance, RiftNode *row, RiftFieldPath path, RiftToken cell)
{
	RiftStr text = cell.text;
	if (holds_number(path) && !rift_csv_number(balance->csv, cell, &text, balance->task))
		return;
	for (size_t i = 0; i + 1 < path.count; i++)
		row = enter_block(balance, row, path.steps[i], cell.span);
	add_node(balance, row, leaf_of(path)->name, text, cell.span);
}

static bool has_base(const Balance *balance, const RiftCsvRow *row)
{
	for (size_t i = 0; i < row->count; i++)
		if (balance->paths[i].count && leaf_of(balance->paths[i])->is_base && row->cells[i].text.size)
			return true;
	return false;
}

/* NULL for a row that says nothing. */
static RiftNode *read_row(Balance *balance, const RiftCsvRow *row)
{
	RiftToken id = row->cells[balance->id_column];
	bool is_item = has_base(balance, row);
	RiftNode *node = new_node(balance->arena, is_item ? RIFT_STR("Item") : RIFT_STR("Patch"), (RiftStr){0}, id.span);
	for (size_t i = 0; i < row->count && !rift_str_starts_with(id.text, RIFT_STR("#")); i++)
		if (balance->paths[i].count && row->cells[i].text.size)
			add_cell(balance, node, balance->paths[i], row->cells[i]);
	if (!node->child)
		return NULL;
	if (id.text.size && rift_table_add_new(balance->arena, &balance->seen_ids, id.text))
	{
		add_node(balance, node, is_item ? RIFT_STR("id") : RIFT_STR("target"), id.text, id.span);
		return node;
	}
	RiftDiagnostic *diagnostic =
	    rift_report(balance->task, RIFT_DIAG_BAD_TABLE, rift_source_place(&balance->csv->source, id.span), "%s",
	                id.text.size ? "an earlier row has this id too" : "this row has values but no id");
	/* Passing a row of units over would read a column of `ms` as seconds. */
	if (!id.text.size)
		rift_help(balance->task, diagnostic,
		          "if it holds units or sums, put `#` here; numbers are read in metres, seconds and kilograms");
	return NULL;
}

/* Ids are in small letters by custom, so `total` may be an item where `Total` is a sheet's sum. */
static bool is_summary(const Balance *balance, const RiftCsvRow *row)
{
	RiftStr id = row->cells[balance->id_column].text;
	return (rift_str_is_among(id, "Total Totals TOTAL Sum Average") || rift_str_is(id, "Grand Total")) &&
	       !has_base(balance, row);
}

RiftDoc *rift_balance_read(RiftArena *arena, RiftCsv *csv, const RiftBlock *item, RiftTask *task)
{
	size_t named = rift_csv_column(csv, RIFT_STR("id"));
	Balance balance = {.arena = arena, .csv = csv, .id_column = named == SIZE_MAX ? 0 : named, .task = task};
	balance.paths = RIFT_NEW(arena, RiftFieldPath, csv->header.count);
	for (size_t i = 0; i < csv->header.count; i++)
		if (i != balance.id_column)
			balance.paths[i] = read_heading(&balance, item, csv->header.cells[i]);
	RiftDoc *doc = RIFT_NEW(arena, RiftDoc, 1);
	doc->source = (RiftSource){.name = csv->source.name, .text = csv->source.text, .arena = arena};
	RiftBlockBuilder rows = rift_block_builder(&doc->root);
	for (size_t i = 0; i < csv->rows.count; i++)
	{
		const RiftCsvRow *cells = &csv->rows.items[i];
		RiftNode *row = is_summary(&balance, cells) ? NULL : read_row(&balance, cells);
		if (row)
			rift_block_add(&rows, row);
	}
	return doc;
}
