/* The input is a bundle with tiles and rock. Its checksums are made right, and then both are read. */
#include "support/read_terrain.h"
#include "support/reseal.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	unsigned char *copy = memcpy(malloc(size + 1), data, size);
	reseal_bundle(copy, size);
	read_terrain(copy, size);
	free(copy);
	return 0;
}
