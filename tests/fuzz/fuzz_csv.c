#include "doc/csv.h"
#include "support/text.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	RiftTask task = {.jobs = 1};
	RiftStr content = rift_padded_copy(&task.arena, (RiftStr){(const char *)data, size});
	rift_csv_read(&task.arena, RIFT_CSV_SEMICOLONS, RIFT_STR("fuzz"), content, &task);
	RiftCsv *csv = rift_csv_read(&task.arena, RIFT_CSV_SPREADSHEET, RIFT_STR("fuzz"), content, &task);
	for (size_t i = 0; i < csv->rows.count; i++)
	{
		if (csv->rows.items[i].count != csv->header.count)
			abort();
		for (size_t column = 0; column < csv->header.count; column++)
			rift_csv_number(csv, csv->rows.items[i].cells[column], &(RiftStr){0}, &task);
	}
	rift_task_free(&task);
	return 0;
}
