#include "bake/report/budgets.h"

#include "bake/names.h"

#define MOST_CELLS_NAMED 5
#define MOST_KINDS_NAMED 3

typedef struct Budget
{
	const char *key;
	uint64_t limit;
	RiftMeasure measure;
	bool is_for_views;
} Budget;

typedef struct Excess
{
	uint64_t amount;
	size_t cell;
} Excess;

static uint64_t amount_in(const RiftCellLoad *load, const Budget *budget)
{
	if (budget->is_for_views)
		return load->view.of[budget->measure];
	return RIFT_MAX(load->layers[RIFT_BAKE_HIGH].of[budget->measure], load->layers[RIFT_BAKE_LOW].of[budget->measure]);
}

static int compare_excesses(const void *first, const void *second)
{
	const Excess *a = first, *b = second;
	return a->amount != b->amount ? RIFT_COMPARE(b->amount, a->amount) : RIFT_COMPARE(a->cell, b->cell);
}

static RiftStr list_heaviest(const RiftSummary *summary, const RiftBakeCell *cell, const Budget *budget,
                             RiftArena *arena)
{
	RiftHeavyKinds kinds =
	    rift_heaviest(summary->bake, cell, budget->is_for_views ? summary->view_radius : 0, budget->measure, arena);
	RiftBuffer list = {.arena = arena};
	for (size_t i = 0; i < RIFT_MIN(kinds.count, MOST_KINDS_NAMED); i++)
	{
		const RiftHeavyKind *kind = &kinds.items[i];
		rift_append_format(&list, "%s`%.*s`", i ? ", " : "; the heaviest are ",
		                   RIFT_STR_ARG(rift_object_name(summary->bake, kind->example)));
		if (kind->copies > 1)
			rift_append_format(&list, " and %s like it", rift_count_text(kind->copies - 1).text);
		rift_append_format(&list, " (%s)", rift_count_text(kind->load.of[budget->measure]).text);
	}
	return rift_buffer_text(&list);
}

static void report_excess(const RiftSummary *summary, const Budget *budget, Excess excess, RiftTask *task)
{
	const RiftBakeCell *cell = &summary->bake->cells.items[excess.cell];
	RiftDiagnostic *error =
	    rift_report(task, RIFT_DIAG_OVER_BUDGET, (RiftPlace){.file = summary->bake->scene->name},
	                "%s%s has %s %s, and `%s` allows %s%s", budget->is_for_views ? "the view from " : "",
	                rift_cell_name(cell, &task->arena).data, rift_count_text(excess.amount).text,
	                rift_measure_name(budget->measure), budget->key, rift_count_text(budget->limit).text,
	                list_heaviest(summary, cell, budget, &task->arena).data);
	if (budget->is_for_views)
		rift_help(task, error, "the low layer of the whole map, which every view draws from, has %s",
		          rift_count_text(summary->layers[RIFT_BAKE_LOW].of[budget->measure]).text);
	else if (budget->measure == RIFT_DRAW_CALLS)
		rift_help(task, error, "each material in a cell is a draw call, so let objects share materials");
}

static void check_budget(const RiftSummary *summary, const Budget *budget, RiftTask *task)
{
	RIFT_ARRAY(Excess) excesses = {0};
	for (size_t i = 0; i < summary->bake->cells.count; i++)
		if (amount_in(&summary->cells[i], budget) > budget->limit)
			RIFT_PUSH(&task->arena, &excesses, (Excess){amount_in(&summary->cells[i], budget), i});
	rift_sort(excesses.items, excesses.count, sizeof(Excess), compare_excesses);
	for (size_t i = 0; i < RIFT_MIN(excesses.count, MOST_CELLS_NAMED); i++)
		report_excess(summary, budget, excesses.items[i], task);
	if (excesses.count > MOST_CELLS_NAMED)
		rift_report(task, RIFT_DIAG_OVER_BUDGET, (RiftPlace){.file = summary->bake->scene->name},
		            "`%s` is exceeded in %s cells in all; `riftmod bake --report` shows them on a map", budget->key,
		            rift_count_text(excesses.count).text);
}

void rift_check_budgets(const RiftSummary *summary, const RiftProjectBudgets *budgets, RiftTask *task)
{
	const Budget all[] = {
	    {"cell_triangles", budgets->cell_triangles, RIFT_TRIANGLES, false},
	    {"cell_draw_calls", budgets->cell_draw_calls, RIFT_DRAW_CALLS, false},
	    {"view_triangles", budgets->view_triangles, RIFT_TRIANGLES, true},
	    {"view_draw_calls", budgets->view_draw_calls, RIFT_DRAW_CALLS, true},
	};
	for (size_t i = 0; i < RIFT_COUNT(all); i++)
		if (all[i].limit > 0)
			check_budget(summary, &all[i], task);
}
