/* The input is an OBJ file, which may name itself as its MTL library. */
#include "support/bake_input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	bake_bytes("build/fuzz/obj-input/model.obj", data, size);
	return 0;
}
