/* The input is a file of missions in the brace syntax. What compiles, the runtime must take and the report draw. */
#include "bake/report/mission.h"
#include "behaviour/mission.h"
#include "items/read.h"
#include "support/play_tables.h"

static void compile_and_play(const RiftMerged *mission, const RiftSchema *schema, RiftTask *task)
{
	RiftMissionGraph graph;
	RiftStr tables = rift_mission_compile(mission, &(RiftMissionOptions){.behaviour.schema = schema}, &graph, task);
	if (tables.size && !play_tables(tables.data, tables.size))
		abort();
	if (tables.size)
		rift_append_mission_chart(&(RiftBuffer){.arena = &task->arena}, &graph, &task->arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static RiftTask lasting = {.jobs = 1};
	static const RiftSchema *schema;
	schema = schema ? schema : rift_schema_load("sandbox", &lasting);
	RiftTask task = {.jobs = 1};
	char *text = memcpy(rift_alloc(&task.arena, size + RIFT_READ_PADDING, 1), data, size);
	RiftDoc *doc = rift_doc_read(&task.arena, RIFT_STR("m.ent"), (RiftStr){text, size}, &task);
	/* Anything else may name files, of which there are none here. */
	bool is_plain = true;
	RIFT_EACH_CHILD (node, &doc->root)
		is_plain &= rift_str_is(node->key, RIFT_MISSION_KIND) && !rift_child(node, "Sound");
	RiftReadContext context = {RIFT_STR("t"), NULL, &task.arena, &task.arena};
	RiftDefinitionFile file = is_plain
	                              ? rift_definitions_read(rift_schema_top(schema, RIFT_STR("m.ent")), doc, &context)
	                              : (RiftDefinitionFile){0};
	for (size_t i = 0; i < file.count; i++)
		compile_and_play(&file.definitions[i], schema, &task);
	if (file.origin)
		rift_origin_release(file.origin);
	rift_task_free(&task);
	return 0;
}
