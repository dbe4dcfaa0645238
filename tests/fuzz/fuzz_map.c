/* The input is a bundle with a map. Its checksums are made right, and then the map is read and verified. */
#include "support/read_map.h"
#include "support/reseal.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	unsigned char *copy = memcpy(malloc(size + 1), data, size);
	reseal_bundle(copy, size);
	RiftBundle *bundle = rift_bundle_open(copy, size, NULL, NULL);
	RiftMods *mods = bundle ? rift_mods_mount(&bundle, 1, NULL, NULL) : NULL;
	RiftError error = {RIFT_OK, ""};
	if (mods && !read_map(mods, &error) && error.kind == RIFT_ERROR_DAMAGED)
		PROMISED(!rift_bundle_verify(bundle, NULL));
	rift_mods_close(mods);
	rift_bundle_close(bundle);
	free(copy);
	return 0;
}
