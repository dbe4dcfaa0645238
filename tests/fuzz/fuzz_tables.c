/* The input is a behaviour's tables. */
#include "support/play_tables.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	play_tables(data, size);
	return 0;
}
