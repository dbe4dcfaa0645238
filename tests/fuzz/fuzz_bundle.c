/* The input is bundles, one after another. Their checksums are made right, and then they are mounted and read. */
#include "support/read_all.h"
#include "support/reseal.h"

#define MAX_BUNDLES 4

static size_t first_bundle_size(const uint8_t *data, size_t size)
{
	RiftBundleHeader header = {0};
	if (size >= sizeof header)
		memcpy(&header, data, sizeof header);
	return header.file_size >= sizeof header && header.file_size < size ? (size_t)header.file_size : size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	unsigned char *copies[MAX_BUNDLES] = {0};
	RiftBundle *bundles[MAX_BUNDLES];
	size_t count = 0;
	for (size_t i = 0; i < MAX_BUNDLES && size > 0; i++)
	{
		size_t taken = first_bundle_size(data, size);
		copies[i] = memcpy(malloc(taken), data, taken);
		reseal_bundle(copies[i], taken);
		bundles[count] = rift_bundle_open(copies[i], taken, NULL, NULL);
		count += bundles[count] != NULL;
		data += taken;
		size -= taken;
	}
	RiftError error;
	RiftMods *mods = rift_mods_mount(bundles, count, NULL, &error);
	if (mods)
		read_all(mods);
	rift_mods_close(mods);
	for (size_t i = 0; i < count; i++)
	{
		rift_bundle_verify(bundles[i], &error);
		rift_bundle_close(bundles[i]);
	}
	for (size_t i = 0; i < MAX_BUNDLES; i++)
		free(copies[i]);
	return 0;
}
