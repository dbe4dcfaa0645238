/* The named points that a mission can use, and those that it does. */
#include "behaviour/plot.h"
#include "resolve/path.h"

static RiftVec3 vector_field(Compiler *compiler, const RiftMerged *block, const char *key)
{
	const RiftField *field = rift_block_field(block->field->block, rift_str(key));
	const RiftMerged *node = rift_merged_child(block, key);
	RiftValues values = {0};
	if (node)
		rift_field_read_text(field, node->value, (RiftPlace){0}, compiler->arena, &values, NULL);
	values = values.count ? values : field->defaults;
	return values.count ? rift_vec3_of(values.items->parts) : (RiftVec3){0};
}

static RiftNamedPoint read_point(Compiler *compiler, const RiftMerged *node)
{
	RiftVec3 facing = rift_vec3_normalize(vector_field(compiler, node, "facing"));
	if (rift_vec3_length(facing) == 0)
		rift_compiler_report(compiler, RIFT_DIAG_BAD_MISSION, whole_value(rift_merged_child(node, "facing")),
		                     "`facing` is a direction, so it cannot be all zeros");
	return (RiftNamedPoint){rift_point_name(&compiler->task->arena, rift_merged_value(node, "name")),
	                        vector_field(compiler, node, "position"), facing,
	                        rift_merged_number(node, "radius", RIFT_POINT_DEFAULT_RADIUS)};
}

/* Unless one of the first `own_count` has its name. */
static void add_point(Compiler *compiler, RiftNamedPoint point, size_t own_count)
{
	Plot *plot = compiler->plot;
	if (rift_table_add(compiler->arena, &plot->point_indices, point.name, plot->points.count) >= own_count)
		RIFT_PUSH(compiler->arena, &plot->points, point);
}

static void add_use(Compiler *compiler, RiftPointUse use)
{
	RIFT_PUSH(&compiler->task->arena, &compiler->plot->graph->uses, use);
}

void rift_list_points(Compiler *compiler)
{
	Plot *plot = compiler->plot;
	RIFT_EACH_MERGED_NAMED (node, compiler->item, "Point")
		add_point(compiler, read_point(compiler, node), 0);
	for (size_t i = 0, own_count = plot->points.count; i < plot->options->map.points.count; i++)
		add_point(compiler, plot->options->map.points.items[i], own_count);
	const RiftMerged *start = rift_merged_child(compiler->item, "start_at");
	if (start)
		rift_use_point(compiler, whole_value(start), RIFT_POINT_START);
	else if (rift_table_has(&plot->point_indices, RIFT_STR(RIFT_START_POINT)))
		add_use(compiler,
		        (RiftPointUse){RIFT_STR(RIFT_START_POINT), RIFT_POINT_START, rift_merged_key_place(compiler->item)});
}

static void report_unknown(Compiler *compiler, Phrase written, RiftStr name)
{
	const Plot *plot = compiler->plot;
	RiftSuggestion suggestion = {.wanted = name};
	for (size_t i = 0; i < plot->points.count; i++)
		rift_suggestion_offer(&suggestion, plot->points.items[i].name);
	if (rift_str_starts_with(name, RIFT_STR("point_")) &&
	    rift_table_has(&plot->point_indices, rift_str_slice(name, strlen("point_"), SIZE_MAX)))
		suggestion.best = rift_str_slice(name, strlen("point_"), SIZE_MAX);
	RiftStr map = plot->graph->map;
	RiftDiagnostic *diagnostic =
	    map.size
	        ? rift_compiler_report(compiler, RIFT_DIAG_UNKNOWN_POINT, written, "the map `%.*s` has no point `%.*s`",
	                               RIFT_STR_ARG(map), RIFT_STR_ARG(written.text))
	        : rift_compiler_report(compiler, RIFT_DIAG_UNKNOWN_POINT, written, "the mission has no point `%.*s`",
	                               RIFT_STR_ARG(written.text));
	if (rift_suggest(compiler->task, diagnostic, suggestion.best))
		return;
	if (map.size)
		rift_help(compiler->task, diagnostic, "give the scene an empty named `Point_%s`, or the mission a Point block",
		          name.data);
	else
		rift_help(compiler->task, diagnostic, "name the `map` that it is on, or add a Point block");
}

uint16_t rift_use_point(Compiler *compiler, Phrase written, RiftPointRole role)
{
	RiftStr name = rift_point_name(&compiler->task->arena, written.text);
	if (rift_table_has(&compiler->plot->point_indices, name))
		add_use(compiler, (RiftPointUse){name, role, rift_phrase_place(written)});
	else if (compiler->plot->options->map.knowledge == RIFT_MAP_IS_ABSENT)
		rift_help(compiler->task,
		          rift_compiler_report(compiler, RIFT_DIAG_UNKNOWN_MAP,
		                               whole_value(rift_merged_child(compiler->item, "map")),
		                               "the map's points are not known, since its project was not found"),
		          "put that project's folder beside this one, or give the mission Point blocks");
	else if (compiler->plot->options->map.knowledge == RIFT_MAP_WAS_READ)
		report_unknown(compiler, written, name);
	return rift_name_index(compiler, name);
}

void rift_keep_used_points(Compiler *compiler)
{
	const Plot *plot = compiler->plot;
	RiftMissionGraph *graph = plot->graph;
	RiftTable wanted = {0};
	for (size_t i = 0; i < graph->uses.count; i++)
		rift_table_add(compiler->arena, &wanted, graph->uses.items[i].name, 0);
	RIFT_EACH_MERGED_NAMED (own, compiler->item, "Point")
		rift_table_add(compiler->arena, &wanted, rift_point_name(compiler->arena, rift_merged_value(own, "name")), 0);
	for (size_t i = 0; i < plot->points.count; i++)
		if (rift_table_has(&wanted, plot->points.items[i].name))
			RIFT_PUSH(&compiler->task->arena, &graph->points, plot->points.items[i]);
	rift_is_within(compiler, compiler->item, graph->points.count, RIFT_MISSION_MAX_POINTS, "points");
}
