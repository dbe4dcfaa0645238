/* The input up to its first form feed is a schema, and the rest a file that is held against each of its blocks. */
#include "schema/validate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	RiftTask task = {.jobs = 1};
	RiftStr content = {(const char *)data, size}, declarations = {0};
	rift_str_split(&content, '\f', &declarations);
	const RiftSchema *schema =
	    rift_schema_parse(RIFT_STR("game.ent"), rift_padded_copy(&task.arena, declarations), &task);
	RiftDoc *doc = rift_doc_read(&task.arena, RIFT_STR("a.ent"), rift_padded_copy(&task.arena, content), &task);
	for (size_t i = 0; schema && i < RIFT_MIN(schema->blocks.count, 4); i++)
	{
		RiftSummary summary = {.arena = &task.arena, .scratch = &task.arena, .own_namespace = RIFT_STR("mod")};
		rift_validate(schema, schema->blocks.items[i], doc, &summary, &task.arena, &task);
		rift_summary_close(&summary);
	}
	rift_task_free(&task);
	return 0;
}
