#include "bake/report/heat_map.h"

#include "bake/names.h"

/* A larger grid is drawn in blocks of cells, each coloured as its worst. */
#define MOST_BLOCKS 64
#define RAMP_STOPS 5

static const RiftVec3 RAMP[RAMP_STOPS] = {
    {255, 247, 214}, {253, 200, 110}, {240, 126, 70}, {187, 55, 84}, {84, 22, 96}};

typedef struct Block
{
	const RiftBakeCell *cell;
	uint64_t amount;
} Block;

typedef struct Blocks
{
	Block *items;
	uint32_t span, columns, rows;
	uint64_t least, most;
} Blocks;

static Blocks gather_blocks(const RiftSummary *summary, const RiftHeatMap *map, RiftArena *arena)
{
	const RiftBake *bake = summary->bake;
	Blocks blocks = {.span = (RIFT_MAX(bake->grid.columns, bake->grid.rows) - 1) / MOST_BLOCKS + 1,
	                 .least = UINT64_MAX};
	blocks.columns = (bake->grid.columns - 1) / blocks.span + 1;
	blocks.rows = (bake->grid.rows - 1) / blocks.span + 1;
	blocks.items = RIFT_NEW(arena, Block, (size_t)blocks.columns * blocks.rows);
	for (size_t i = 0; i < bake->cells.count; i++)
	{
		const RiftBakeCell *cell = &bake->cells.items[i];
		const RiftCellLoad *load = &summary->cells[i];
		if (!cell->is_in_shard)
			continue;
		uint64_t amount = (map->is_of_views ? load->view : load->layers[RIFT_BAKE_HIGH]).of[map->measure];
		Block *block = &blocks.items[cell->row / blocks.span * blocks.columns + cell->column / blocks.span];
		if (!block->cell || amount > block->amount)
			*block = (Block){cell, amount};
		blocks.least = RIFT_MIN(blocks.least, amount);
		blocks.most = RIFT_MAX(blocks.most, amount);
	}
	return blocks;
}

/* From 0 to 1. */
static void append_heat(RiftBuffer *out, double heat)
{
	double place = heat * (RAMP_STOPS - 1);
	size_t stop = RIFT_MIN((size_t)place, RAMP_STOPS - 2);
	RiftVec3 rgb =
	    rift_vec3_add(RAMP[stop], rift_vec3_scale(rift_vec3_sub(RAMP[stop + 1], RAMP[stop]), place - (double)stop));
	rift_append_format(out, "#%02x%02x%02x", (unsigned)rgb.x, (unsigned)rgb.y, (unsigned)rgb.z);
}

static void append_block(RiftBuffer *out, const Blocks *blocks, const Block *block, const RiftHeatMap *map,
                         RiftArena *scratch)
{
	bool is_over = map->budget && block->amount > map->budget;
	rift_append_format(out, "<rect x=\"%u\" y=\"%u\" width=\".94\" height=\".94\"%s fill=\"",
	                   (unsigned)(block->cell->column / blocks->span), (unsigned)(block->cell->row / blocks->span),
	                   is_over ? " class=\"over\"" : "");
	append_heat(out, (double)(block->amount - blocks->least) / (double)RIFT_MAX(blocks->most - blocks->least, 1));
	rift_append_format(out, "\"><title>%s: %s</title></rect>\n", rift_cell_name(block->cell, scratch).data,
	                   rift_count_text(block->amount).text);
}

static void append_legend(RiftBuffer *out, const Blocks *blocks, const RiftHeatMap *map)
{
	rift_append_format(out, "<div class=\"legend\">%s<i style=\"background:linear-gradient(90deg",
	                   rift_count_text(blocks->least).text);
	for (size_t i = 0; i < RAMP_STOPS; i++)
	{
		rift_append(out, ",");
		append_heat(out, (double)i / (RAMP_STOPS - 1));
	}
	rift_append_format(out, ")\"></i>%s</div>", rift_count_text(blocks->most).text);
	if (map->budget)
		rift_append_format(out, "<p>The budget is %s. %s</p>", rift_count_text(map->budget).text,
		                   blocks->most > map->budget ? "Outlined cells are over it." : "No cell is over it.");
	if (blocks->span > 1)
		rift_append_format(out, "<p>Each square is the worst of %u by %u cells.</p>", (unsigned)blocks->span,
		                   (unsigned)blocks->span);
}

void rift_append_heat_map(RiftBuffer *out, const RiftSummary *summary, const RiftHeatMap *map, RiftArena *scratch)
{
	Blocks blocks = gather_blocks(summary, map, scratch);
	rift_append_format(out, "<figure><figcaption>%s</figcaption><svg class=\"heat\" viewBox=\"0 0 %u %u\">\n",
	                   map->title, (unsigned)blocks.columns, (unsigned)blocks.rows);
	for (size_t i = 0; i < (size_t)blocks.columns * blocks.rows; i++)
		if (blocks.items[i].cell)
			append_block(out, &blocks, &blocks.items[i], map, scratch);
	rift_append(out, "</svg>");
	append_legend(out, &blocks, map);
	rift_append(out, "</figure>\n");
}
