#include "scenario/stage.h"
#include "schema/namespace.h"

RiftValues rift_entry_values(Stage *stage, Entry entry, const char *key)
{
	const RiftField *field = rift_block_field(entry.block, rift_str(key));
	RiftValues values = {0};
	RIFT_EACH_NAMED (node, entry.node, key)
		rift_field_read(field, stage->scenario->doc, node, stage->arena, &values, NULL);
	return values.count ? values : field->defaults;
}

RiftValue rift_entry_value(Stage *stage, Entry entry, const char *key)
{
	RiftValues values = rift_entry_values(stage, entry, key);
	return values.count ? values.items[0] : (RiftValue){.parts = {0}};
}

const char *rift_full_id(Stage *stage, RiftStr id)
{
	return rift_str_copy(stage->arena, rift_id_qualify(stage->arena, stage->scenario->own_namespace, id)).data;
}

const char *rift_entry_text(Stage *stage, Entry entry, const char *key)
{
	RiftStr text = rift_entry_value(stage, entry, key).text;
	if (!text.size)
		return NULL;
	bool is_id = rift_block_field(entry.block, rift_str(key))->type == RIFT_TYPE_REFERENCE;
	return is_id ? rift_full_id(stage, text) : rift_str_copy(stage->arena, text).data;
}

RiftXyz rift_entry_xyz(Stage *stage, Entry entry, const char *key)
{
	RiftValue value = rift_entry_value(stage, entry, key);
	return (RiftXyz){value.parts[0], value.parts[1], value.parts[2]};
}

int64_t rift_entry_tick(Stage *stage, Entry entry, const char *key)
{
	return (rift_entry_value(stage, entry, key).integer + stage->tick_microseconds - 1) / stage->tick_microseconds;
}

const char *rift_entry_first_given(Entry entry, const char *const *keys, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (rift_child(entry.node, keys[i]))
			return keys[i];
	return NULL;
}

Pairs rift_entry_pairs(Stage *stage, Entry entry, const char *key)
{
	const RiftField *field = rift_block_field(entry.block, rift_str(key))->block->entries;
	Pairs pairs = {0};
	RIFT_EACH_NAMED (map, entry.node, key)
		RIFT_EACH_CHILD (node, map)
		{
			RiftValues values = {0};
			if (rift_field_read(field, stage->scenario->doc, node, stage->arena, &values, NULL) && values.count)
				RIFT_PUSH(stage->arena, &pairs,
				          (Pair){node, rift_str_copy(stage->arena, node->key).data, values.items[0].number});
		}
	return pairs;
}

RiftDiagnostic *rift_stage_fail(Stage *stage, RiftDiagCode code, const RiftNode *node, const char *key,
                                const char *format, ...)
{
	const RiftNode *field = key ? rift_child(node, key) : NULL;
	RiftDoc *doc = stage->scenario->doc;
	stage->has_failed = true;
	va_list arguments;
	va_start(arguments, format);
	RiftDiagnostic *failure = rift_report_list(
	    stage->task, code, field ? rift_value_place(doc, field) : rift_key_place(doc, node), format, arguments);
	va_end(arguments);
	return failure;
}
