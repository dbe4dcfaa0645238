/* The readers of sounds, version ranges, paths to fields and balance tables, each on the same bytes. */
#include "items/sound.h"
#include "items/tables.h"
#include "support/text.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static RiftTask lasting = {.jobs = 1};
	static const RiftBlock *item;
	item = item ? item : rift_schema_block(rift_schema_load("sandbox", &lasting), RIFT_STR("Item"));

	RiftTask task = {.jobs = 1};
	RiftStr bytes = {(const char *)data, size};
	RiftVersionRange range;
	RiftFieldPath path;
	rift_sound_check(RIFT_STR("a.wav"), bytes, &task);
	rift_sound_check(RIFT_STR("a.ogg"), bytes, &task);
	if (rift_version_range_parse(bytes, &range) && range.lowest >= range.below)
		abort();
	if (rift_field_path_parse(&task.arena, item, bytes, (RiftPlace){0}, &path, &task) && path.count == 0)
		abort();
	RiftCsv *sheet = rift_sheet_read(&task.arena, RIFT_STR("a.csv"), rift_padded_copy(&task.arena, bytes), &task);
	rift_balance_read(&task.arena, sheet, item, &task);
	rift_task_free(&task);
	return 0;
}
