/* The input is a .gltf or .glb file. */
#include "support/bake_input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	bake_bytes("build/fuzz/gltf-input/scene.gltf", data, size);
	return 0;
}
