#include "items/missions.h"

#include "behaviour/mission.h"
#include "format/machine.h"
#include "scene/map_reading.h"
#include "scene/points.h"

typedef struct Missions
{
	RiftItemCompiler *compiler;
	RiftTask *task;
	/* Each map that a mission has named. */
	RIFT_ARRAY(RiftMapPoints) maps;
	RiftTable map_indices;
} Missions;

/* The project itself, and then those that it depends on. NULL past the last. */
static const RiftProject *project_at(const RiftItemCompiler *compiler, size_t number)
{
	if (number > compiler->root->dependency_count)
		return NULL;
	return (number ? compiler->root->dependencies[number - 1] : compiler->root)->options.project;
}

void rift_define_maps(const RiftItemCompiler *compiler, RiftSummary *summary)
{
	const RiftNameKind *kind = rift_schema_name_kind(compiler->items.schema, RIFT_STR("map"));
	const RiftProject *project;
	for (size_t number = 0; kind && (project = project_at(compiler, number)) != NULL; number++)
		for (size_t i = 0; i < project->maps.count; i++)
			rift_summary_define(summary, kind,
			                    rift_id_qualify(summary->arena, project->id, project->maps.items[i].name),
			                    (RiftSpan){0});
}

/* Of what is wrong with the scene, the bake tells all but what keeps it from being read. */
static RiftMapPoints read_scene(const Missions *missions, const RiftProject *project, const RiftProjectMap *map)
{
	const RiftItemCompiler *compiler = missions->compiler;
	RiftMapReading *reading = compiler->root->options.last_map;
	bool is_own = project == compiler->options.project;
	rift_map_read(reading, project, map, is_own ? compiler->check->vfs : NULL, missions->task);
	if (reading->is_read)
		return (RiftMapPoints){
		    rift_scene_points(&reading->scene, &missions->task->arena, is_own ? missions->task : NULL),
		    RIFT_MAP_WAS_READ};
	rift_report_copies(missions->task, &reading->task);
	return (RiftMapPoints){.knowledge = RIFT_MAP_IS_FAULTY};
}

static RiftMapPoints read_map(const Missions *missions, const RiftMerged *name)
{
	RiftArena *arena = &missions->task->arena;
	const RiftProject *project;
	for (size_t number = 0; (project = project_at(missions->compiler, number)) != NULL; number++)
		for (const RiftProjectMap *map = project->maps.items;
		     project->maps.count && map < project->maps.items + project->maps.count; map++)
		{
			if (!rift_str_equal(rift_id_qualify(arena, project->id, map->name), name->value))
				continue;
			if (project->folder.size)
				return read_scene(missions, project, map);
			rift_report(missions->task, RIFT_DIAG_NOTHING_CHECKED, rift_merged_value_place(name),
			            "the map's points are not looked for in a zip: unpack it to check them");
		}
	/* The checker names a map that is nowhere. */
	return (RiftMapPoints){.knowledge = rift_is_absent(&missions->compiler->inheritance, name->value)
	                                        ? RIFT_MAP_IS_ABSENT
	                                        : RIFT_MAP_IS_FAULTY};
}

static RiftMapPoints points_of(Missions *missions, const RiftMerged *name)
{
	if (!name || !name->value.size)
		return (RiftMapPoints){0};
	/* A scene is too much to read for a keystroke, so its points wait for a check of the whole project. */
	if (missions->compiler->options.whole)
		return (RiftMapPoints){.knowledge = RIFT_MAP_IS_FAULTY};
	size_t index = rift_table_add(&missions->task->arena, &missions->map_indices, name->value, missions->maps.count);
	if (index == missions->maps.count)
	{
		RiftMapPoints read = read_map(missions, name);
		RIFT_PUSH(&missions->task->arena, &missions->maps, read);
	}
	return missions->maps.items[index];
}

/* ---- The points go into the definition, so that a mission can be played without opening its map. */

static RiftMerged made_node(const RiftMerged *parent, const char *key, RiftStr value)
{
	const RiftField *field = rift_block_field(parent->field->block, rift_str(key));
	return (RiftMerged){.key = field->name,
	                    .value = value,
	                    .field = field,
	                    .origin = parent->origin,
	                    .value_span = parent->value_span,
	                    .key_offset = parent->key_offset};
}

static RiftStr vector_text(RiftArena *arena, RiftVec3 vector)
{
	return rift_numbers_text(arena, (double[]){vector.x, vector.y, vector.z}, 3);
}

static RiftMerged point_node(RiftArena *arena, const RiftMerged *mission, const RiftNamedPoint *point)
{
	RiftMerged node = made_node(mission, "Point", (RiftStr){0});
	const RiftMerged fields[] = {made_node(&node, "name", point->name),
	                             made_node(&node, "position", vector_text(arena, point->position)),
	                             made_node(&node, "facing", vector_text(arena, point->facing)),
	                             made_node(&node, "radius", rift_numbers_text(arena, &point->radius, 1))};
	rift_merged_set_children(&node, rift_alloc_copy(arena, fields, 1, sizeof fields), RIFT_COUNT(fields));
	return node;
}

static RiftMergeRule replace_all(const RiftMerged *parent, const RiftMerged *child)
{
	(void)parent;
	(void)child;
	return (RiftMergeRule){.kind = RIFT_MERGE_REPLACE};
}

static RiftMerged with_points(RiftArena *arena, const RiftMerged *mission, const RiftMissionGraph *graph)
{
	RIFT_ARRAY(RiftMerged) children = {0};
	for (size_t i = 0; i < graph->uses.count; i++)
		if (graph->uses.items[i].role == RIFT_POINT_START)
			RIFT_PUSH(arena, &children, made_node(mission, "start_at", graph->uses.items[i].name));
	for (size_t i = 0; i < graph->points.count; i++)
		RIFT_PUSH(arena, &children, point_node(arena, mission, &graph->points.items[i]));
	RiftMerged points = *mission;
	rift_merged_set_children(&points, children.items, children.count);
	return rift_merge(&(RiftMerger){.arena = arena, .policy = replace_all}, mission, &points);
}

/* Missions, items and seasons share their ids, so the checker takes any for any. */
static void check_kinds(const Missions *missions, const RiftMerged *block)
{
	RIFT_EACH_MERGED (node, block)
	{
		bool is_id = node->field->type == RIFT_TYPE_REFERENCE && rift_str_is(node->field->name_kind->name, "item");
		const RiftEntry *entry = is_id ? rift_catalogue_find(&missions->compiler->catalogue, node->value) : NULL;
		const char *wanted = rift_str_is(node->key, "next_mission") ? RIFT_MISSION_KIND : "Item";
		if (entry && !rift_str_is(entry->tree.key, wanted))
			rift_report(missions->task, RIFT_DIAG_WRONG_KIND, rift_merged_value_place(node), "`%.*s` is no %s",
			            RIFT_STR_ARG(entry->id), wanted);
		check_kinds(missions, node);
	}
}

static void compile_mission(Missions *missions, RiftItem *item, const RiftBehaviourOptions *behaviour)
{
	RiftArena *arena = &missions->task->arena;
	RiftMissionOptions options = {*behaviour, points_of(missions, rift_merged_child(&item->tree, "map"))};
	RiftMissionGraph graph;
	check_kinds(missions, &item->tree);
	item->behaviour = rift_mission_compile(&item->tree, &options, &graph, missions->task);
	item->tree = with_points(arena, &item->tree, &graph);
	graph.id = item->id;
	RIFT_PUSH(arena, &missions->compiler->items.missions, graph);
}

void rift_compile_missions(RiftItemCompiler *compiler, const RiftBehaviourOptions *options)
{
	Missions missions = {.compiler = compiler, .task = compiler->task};
	for (size_t i = 0; i < compiler->items.items.count; i++)
	{
		RiftItem *item = &compiler->items.items.items[i];
		if (rift_str_is(item->block->name, RIFT_MISSION_KIND) &&
		    !rift_catalogue_find(&compiler->catalogue, item->id)->is_incomplete)
			compile_mission(&missions, item, options);
	}
}
