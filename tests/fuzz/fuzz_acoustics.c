/* The input is a bundle with a map and its sound. Its checksums are made right, and then the sound is asked for. */
#include "support/read_sound.h"
#include "support/reseal.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	unsigned char *copy = memcpy(malloc(size + 1), data, size);
	reseal_bundle(copy, size);
	read_sound(copy, size);
	free(copy);
	return 0;
}
