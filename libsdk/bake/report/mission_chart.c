/* A link that passes a row has a narrow slot of its own there, so that it runs between the boxes. */
#include "bake/report/mission.h"

#include "base/table.h"
#include "base/utf8.h"
#include "behaviour/ranks.h"

#define BOX_WIDTH 230.0
#define BOX_HEIGHT 48.0
#define GAP 30.0
#define ROW_HEIGHT 88.0
#define MARGIN 60.0
#define MOST_LETTERS 36

typedef struct Slot
{
	/* The block, or the one that a passing link leads to. */
	size_t block;
	bool is_passing;
	/* Of its middle, from that of the chart. */
	double x;
} Slot;

typedef RIFT_ARRAY(Slot) Row;

typedef struct Chart
{
	const RiftMissionBlock *blocks;
	size_t count;
	RiftBuffer *out;
	RiftArena *arena;
	const size_t *row_of;
	Row *rows;
	size_t row_count;
	double width;
} Chart;

static bool closes_loop(const Chart *chart, size_t from, size_t to)
{
	return chart->row_of[to] <= chart->row_of[from];
}

static void assign_rows(Chart *chart)
{
	RiftSuccessors *next = RIFT_NEW(chart->arena, RiftSuccessors, chart->count);
	for (size_t block = 0; block < chart->count; block++)
		for (size_t i = 0; i < chart->blocks[block].links.count; i++)
			RIFT_PUSH(chart->arena, &next[block], chart->blocks[block].links.items[i].to);
	chart->row_of = rift_rank_nodes(chart->arena, next, chart->count);
	for (size_t block = 0; block < chart->count; block++)
		chart->row_count = RIFT_MAX(chart->row_count, chart->row_of[block] + 1);
}

/* It is added at the right if the row has none for the block yet. */
static const Slot *slot_for(const Chart *chart, size_t row, size_t block)
{
	Row *slots = &chart->rows[row];
	for (size_t i = 0; i < slots->count; i++)
		if (slots->items[i].block == block)
			return &slots->items[i];
	RIFT_PUSH(chart->arena, slots, (Slot){block, chart->row_of[block] != row, 0});
	return &slots->items[slots->count - 1];
}

static void add_slots_below(const Chart *chart, size_t row, Slot slot)
{
	if (slot.is_passing)
		slot_for(chart, row + 1, slot.block);
	for (size_t i = 0; !slot.is_passing && i < chart->blocks[slot.block].links.count; i++)
		if (!closes_loop(chart, slot.block, chart->blocks[slot.block].links.items[i].to))
			slot_for(chart, row + 1, chart->blocks[slot.block].links.items[i].to);
}

static void space_out(Chart *chart, Row *row)
{
	double width = 0;
	for (size_t i = 0; i < row->count; i++)
	{
		double own = GAP + (row->items[i].is_passing ? 0 : BOX_WIDTH);
		row->items[i].x = width + own / 2;
		width += own;
	}
	for (size_t i = 0; i < row->count; i++)
		row->items[i].x -= width / 2;
	chart->width = RIFT_MAX(chart->width, width + 2 * MARGIN);
}

static void lay_out(Chart *chart)
{
	assign_rows(chart);
	chart->rows = RIFT_NEW(chart->arena, Row, chart->row_count);
	for (size_t block = 0; block < chart->count; block++)
		if (chart->row_of[block] == 0)
			slot_for(chart, 0, block);
	for (size_t row = 0; row < chart->row_count; row++)
	{
		for (size_t i = 0; i < chart->rows[row].count; i++)
			add_slots_below(chart, row, chart->rows[row].items[i]);
		space_out(chart, &chart->rows[row]);
	}
}

static double x_of(const Chart *chart, size_t block)
{
	return slot_for(chart, chart->row_of[block], block)->x;
}

static double top_of(size_t row)
{
	return (double)row * ROW_HEIGHT;
}

static void append_way_down(const Chart *chart, size_t from, size_t to)
{
	double x = x_of(chart, from);
	rift_append_format(chart->out, "M%.0f %.0f", x, top_of(chart->row_of[from]) + BOX_HEIGHT);
	for (size_t row = chart->row_of[from] + 1; row <= chart->row_of[to]; row++)
	{
		double next = slot_for(chart, row, to)->x, middle = top_of(row) - (ROW_HEIGHT - BOX_HEIGHT) / 2;
		rift_append_format(chart->out, "C%.0f %.0f %.0f %.0f %.0f %.0f", x, middle, next, middle, next,
		                   top_of(row) - 8);
		rift_append(chart->out,
		            row < chart->row_of[to] ? rift_format(chart->arena, "v%.0f", BOX_HEIGHT + 8).data : "v7");
		x = next;
	}
}

static void append_way_back(const Chart *chart, size_t from, size_t to)
{
	double x = x_of(chart, from) + BOX_WIDTH / 2, y = top_of(chart->row_of[from]) + BOX_HEIGHT * 0.7;
	double end_x = x_of(chart, to) + BOX_WIDTH / 2, end_y = top_of(chart->row_of[to]) + BOX_HEIGHT * 0.3;
	double bulge = RIFT_MAX(x, end_x) + MARGIN;
	rift_append_format(chart->out, "M%.0f %.0fC%.0f %.0f %.0f %.0f %.0f %.0f", x, y, bulge, y, bulge, end_y, end_x + 1,
	                   end_y);
}

static void append_link(const Chart *chart, size_t from, const RiftMissionLink *link)
{
	bool is_failure = rift_str_is(link->field, "failed") || rift_str_is(link->field, "if_false");
	const char *colour = is_failure ? "#e5142b" : rift_str_is(link->field, "if_true") ? "#1f9d55" : "var(--faint)";
	rift_append(chart->out, "<path d=\"");
	(closes_loop(chart, from, link->to) ? append_way_back : append_way_down)(chart, from, link->to);
	rift_append_format(
	    chart->out,
	    "\" style=\"fill:none;stroke:%s;stroke-width:2%s\" marker-end=\"url(#arrow)\"><title>%.*s</title></path>\n",
	    colour, rift_str_is(link->field, "Rule") ? ";stroke-dasharray:5" : "", RIFT_STR_ARG(link->field));
}

static void append_label(const Chart *chart, double x, double y, const char *style, RiftStr text)
{
	RiftStr rest = text;
	for (size_t i = 0; i < MOST_LETTERS && rest.size; i++)
		rift_utf8_next(&rest);
	rift_append_format(chart->out, "<text x=\"%.0f\" y=\"%.0f\" style=\"%s\">", x, y, style);
	rift_append_markup_text(chart->out, rift_str_slice(text, 0, text.size - rest.size));
	rift_append(chart->out, rest.size ? "&hellip;</text>" : "</text>");
}

static void append_box(const Chart *chart, size_t index)
{
	const RiftMissionBlock *block = &chart->blocks[index];
	const char *colour = rift_str_is(block->kind, "Objective")           ? "#d99400"
	                     : rift_str_is(block->kind, "End") || index == 0 ? "#2f6fde"
	                                                                     : "var(--faint)";
	double x = x_of(chart, index), top = top_of(chart->row_of[index]);
	rift_append(chart->out, "<g><title>");
	rift_append_markup_text(chart->out, block->summary);
	rift_append_format(chart->out,
	                   "</title><rect x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\" rx=\"8\" "
	                   "style=\"fill:var(--page);stroke:%s;stroke-width:2\"/>",
	                   x - BOX_WIDTH / 2, top, BOX_WIDTH, BOX_HEIGHT, colour);
	RiftStr title = index ? rift_format(chart->arena, "%.*s %.*s", RIFT_STR_ARG(block->kind), RIFT_STR_ARG(block->name))
	                      : block->name;
	append_label(chart, x, top + BOX_HEIGHT * (block->summary.size ? 0.33 : 0.5), "fill:var(--ink);font-size:13px",
	             title);
	append_label(chart, x, top + BOX_HEIGHT * 0.7, "fill:var(--faint);font-size:11px;font-weight:400", block->summary);
	rift_append(chart->out, "</g>\n");
}

void rift_append_mission_chart(RiftBuffer *out, const RiftMissionGraph *mission, RiftArena *arena)
{
	size_t count = mission->blocks.count;
	Chart chart = {mission->blocks.items, count, out, arena, .width = RIFT_PAGE_PICTURE_WIDTH};
	lay_out(&chart);
	rift_append_format(
	    out,
	    "<figure><figcaption>Its blocks. Red is taken on failure or false, green on true, and a dashed line by a "
	    "rule.</figcaption>"
	    "<svg viewBox=\"%.0f -4 %.0f %.0f\"><marker id=\"arrow\" viewBox=\"0 0 4 4\" refX=\"4\" refY=\"2\" "
	    "markerWidth=\"4\" markerHeight=\"4\" orient=\"auto\"><path d=\"M0 0L4 2L0 4\" "
	    "style=\"fill:var(--faint)\"/></marker>\n",
	    -chart.width / 2, chart.width, top_of(chart.row_count - 1) + BOX_HEIGHT + 8);
	for (size_t block = 0; block < count; block++)
		for (size_t i = 0; i < chart.blocks[block].links.count; i++)
			append_link(&chart, block, &chart.blocks[block].links.items[i]);
	for (size_t block = 0; block < count; block++)
		append_box(&chart, block);
	rift_append(out, "</svg></figure>\n");
}
