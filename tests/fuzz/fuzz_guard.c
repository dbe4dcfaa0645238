/* The input is lines of a field's name, a space and its text. What compiles, the runtime must take. */
#include "behaviour/behaviour.h"
#include "support/play_tables.h"

static RiftNode *add(RiftArena *arena, RiftNode *parent, RiftStr key, RiftStr value)
{
	RiftBlockBuilder block = rift_block_builder(parent);
	return rift_block_add(&block, rift_node_new(arena, key, value));
}

static RiftNode *item_of(RiftArena *arena, RiftStr text)
{
	RiftNode *item = rift_node_new(arena, RIFT_STR("Item"), (RiftStr){0});
	add(arena, item, RIFT_STR("Magazine"), (RiftStr){0});
	add(arena, item, RIFT_STR("Explosion"), (RiftStr){0});
	RiftNode *behaviour = add(arena, item, RIFT_STR("Behaviour"), (RiftStr){0}), *state = behaviour, *block = behaviour;
	RiftStr rest = text, key;
	for (RiftStr line; rift_str_split(&rest, '\n', &line) && rift_str_split(&line, ' ', &key);)
		if (rift_str_is(key, "State"))
			block = state = add(arena, behaviour, key, (RiftStr){0});
		else if (rift_str_is(key, "Transition") || rift_str_is(key, "Variable"))
			block = add(arena, key.data[0] == 'T' ? state : behaviour, key, (RiftStr){0});
		else if (line.data)
			add(arena, block, key, line)->value_span =
			    (RiftSpan){(uint32_t)(line.data - text.data), (uint32_t)line.size};
	return item;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static RiftTask lasting = {.jobs = 1};
	static const RiftSchema *schema;
	schema = schema ? schema : rift_schema_load("sandbox", &lasting);
	RiftTask task = {.jobs = 1};
	RiftStr text = {(const char *)data, size};
	RiftOrigin *origin = rift_origin_new(&task.arena, RIFT_STR("item.ent"), text);
	RiftMerged item = rift_merged_from(&task.arena, origin, item_of(&task.arena, text));
	RiftStr tables = rift_behaviour_compile(
	    rift_behaviours_create(&task.arena, &(RiftBehaviourOptions){.schema = schema}, &task), &item);
	if (tables.size && !play_tables(tables.data, tables.size))
		abort();
	rift_origin_release(origin);
	rift_task_free(&task);
	return 0;
}
