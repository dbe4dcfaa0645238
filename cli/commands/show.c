#include "pipeline/show.h"
#include "../command.h"
#include "base/utf8.h"

#define INDENT 2
#define WIDEST_COLUMN 72

static RiftStr line_of(RiftArena *arena, const RiftMerged *node, size_t depth)
{
	RiftBuffer line = {.arena = arena};
	rift_append_format(&line, "%*s%.*s", (int)(depth * INDENT), "", RIFT_STR_ARG(node->key));
	if (node->value.size || !node->has_block)
		rift_append_format(&line, " \"%.*s\"", RIFT_STR_ARG(node->value));
	return rift_buffer_text(&line);
}

static size_t widest_line(RiftArena *arena, const RiftMerged *block, size_t depth)
{
	size_t widest = 0;
	RIFT_EACH_MERGED (node, block)
	{
		size_t own = rift_utf8_length(line_of(arena, node, depth)), below = widest_line(arena, node, depth + 1);
		widest = RIFT_MAX(widest, RIFT_MAX(own <= WIDEST_COLUMN ? own : 0, below));
	}
	return widest;
}

static void write_lines(RiftBuffer *out, const RiftMerged *block, size_t depth, size_t width)
{
	RIFT_EACH_MERGED (node, block)
	{
		RiftStr line = line_of(out->arena, node, depth);
		rift_append_str(out, line);
		if (node->count == 0)
		{
			RiftPlace place = rift_merged_value_place(node);
			int gap = (int)(width - RIFT_MIN(width, rift_utf8_length(line))) + INDENT;
			rift_append_format(out, "%*s%.*s:%u", gap, "", RIFT_STR_ARG(place.file), (unsigned)place.line);
		}
		rift_append_char(out, '\n');
		write_lines(out, node, depth + 1, width);
	}
}

static void write_figures(RiftBuffer *out, const RiftDerivedFigures *figures)
{
	size_t width = 0;
	for (size_t i = 0; i < figures->count; i++)
		width = RIFT_MAX(width, figures->items[i].name.size);
	for (size_t i = 0; i < figures->count; i++)
	{
		const RiftDerivedFigure *figure = &figures->items[i];
		if (i == 0 || !rift_str_equal(figure->group, figure[-1].group))
			rift_append_format(out, "\n%.*s\n", RIFT_STR_ARG(figure->group));
		rift_append_format(out, "  %-*.*s  ", (int)width, RIFT_STR_ARG(figure->name));
		rift_append_format(out, figure->value < 1000 ? "%.4g" : "%.0f", figure->value);
		rift_append_format(out, "%s%.*s\n", figure->unit.size && figure->unit.data[0] != '%' ? " " : "",
		                   RIFT_STR_ARG(figure->unit));
	}
}

static void write_text(RiftBuffer *out, const RiftShown *shown)
{
	rift_append_format(out, "%.*s %.*s%s\n", RIFT_STR_ARG(shown->tree.key), RIFT_STR_ARG(shown->name),
	                   shown->is_abstract ? " (abstract)" : "");
	for (size_t i = 0; i < shown->blueprint.bases.count; i++)
		rift_append_format(out, "inherits from %.*s\n", RIFT_STR_ARG(shown->blueprint.bases.items[i]));
	write_lines(out, &shown->tree, 1, widest_line(out->arena, &shown->tree, 1));
	write_figures(out, &shown->figures);
}

static void write_json_fields(RiftBuffer *out, const RiftMerged *block)
{
	rift_append_char(out, '[');
	RIFT_EACH_MERGED (node, block)
	{
		RiftPlace place = rift_merged_value_place(node);
		rift_append_json_after(out, node == block->children ? "{\"key\":" : ",{\"key\":", node->key);
		rift_append_json_after(out, ",\"value\":", node->value);
		rift_append_json_after(out, ",\"file\":", place.file);
		rift_append_format(out, ",\"line\":%u", (unsigned)place.line);
		if (node->has_block)
		{
			rift_append(out, ",\"fields\":");
			write_json_fields(out, node);
		}
		rift_append_char(out, '}');
	}
	rift_append_char(out, ']');
}

static void write_json(Invocation *call, const RiftShown *shown)
{
	RiftBuffer *out = &call->out;
	json_text(call, "name", shown->name);
	json_member(call, "fields");
	write_json_fields(out, &shown->tree);
	json_member(call, "figures");
	rift_append_char(out, '[');
	for (size_t i = 0; i < shown->figures.count; i++)
	{
		const RiftDerivedFigure *figure = &shown->figures.items[i];
		rift_append_json_after(out, i ? ",{\"group\":" : "{\"group\":", figure->group);
		rift_append_json_after(out, ",\"name\":", figure->name);
		rift_append_json_after(out, ",\"unit\":", figure->unit);
		rift_append(out, ",\"value\":");
		rift_append_double(out, figure->value);
		rift_append_char(out, '}');
	}
	rift_append_char(out, ']');
}

static void run(Invocation *call)
{
	RiftShowOptions options = {.path = path_operand(call, 1),
	                           .name = rift_str(call->operands[0]),
	                           .loot.biome = rift_str(option_text(call, "--biome")),
	                           .packs = option_text(call, "--packs")};
	RiftShown shown;
	if (!option_number(call, "--level", -1e15, 1e15, &options.loot.level))
		return;
	bool is_found = rift_show(&options, &shown, call->task);
	if (is_found && call->format == FORMAT_JSON)
		write_json(call, &shown);
	else if (is_found)
		write_text(&call->out, &shown);
	rift_shown_free(&shown);
}

const Command show_command = {
    .name = "show",
    .operands = "NAME [DIR]",
    .summary = "Print an item or blueprint after inheritance, and where each value comes from",
    .details = "DIR is the project or mod, by default the current folder.",
    .min_operands = 1,
    .max_operands = 2,
    .takes = TAKES_JOBS | TAKES_JSON,
    .options =
        (const Option[]){
            {"--packs", "DIR", "The Riftbreaker's `packs` folder, where the game's own blueprints are"},
            {"--biome", "NAME", "The biome for which drop chances are given (default: none)"},
            {"--level", "N", "The level for which drop chances are given (default: 0)"},
            {0},
        },
    .run = run,
};
