/* What a season's schema cannot say. */
#include "items/rules/rules.h"

/* As the number YYYYMMDD, or 0 for a date that is left out or has no year. */
static long dated_day(const RiftMerged *node, RiftTask *task)
{
	RiftValues values = {0};
	if (!node || node->field->type != RIFT_TYPE_DATE)
		return 0;
	rift_field_read_text(node->field, node->value, (RiftPlace){0}, &task->arena, &values, NULL);
	RiftDate date = values.count ? values.items[0].date : (RiftDate){0};
	return date.year ? date.year * 10000L + date.month * 100L + date.day : 0;
}

void rift_check_seasons(const RiftCatalogue *catalogue, RiftTask *task)
{
	for (size_t i = 0; i < catalogue->entries.count; i++)
	{
		const RiftMerged *season = &catalogue->entries.items[i]->tree;
		if (!rift_str_is(season->key, "Season"))
			continue;
		const RiftMerged *starts = rift_merged_child(season, "starts"), *ends = rift_merged_child(season, "ends");
		long last = dated_day(ends, task);
		if (last && dated_day(starts, task) > last && rift_is_own(catalogue, ends))
			rift_report(task, RIFT_DIAG_SEASON_NEVER_ON, rift_merged_value_place(ends),
			            "the season ends on %.*s, before it starts on %.*s", RIFT_STR_ARG(ends->value),
			            RIFT_STR_ARG(starts->value));
	}
}
