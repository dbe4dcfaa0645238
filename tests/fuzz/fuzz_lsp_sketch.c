/* The guessed tree of half-typed JSON and XML. With no server around it, this runs far faster than fuzz_lsp_typing. */
#include "servers/lsp/sketch.h"
#include "servers/lsp/spot.h"

#include <stdlib.h>

static void check_spans(const RiftNode *parent, size_t size, size_t depth)
{
	RIFT_EACH_CHILD (node, parent)
	{
		if (depth > RIFT_MAX_DEPTH || node->end > size || rift_span_end(node->key_span) > size ||
		    rift_span_end(node->value_span) > size)
			abort();
		check_spans(node, size, depth + 1);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	void (*const sketches[])(RiftDoc *) = {rift_sketch_json, rift_sketch_xml};
	for (size_t i = 0; i < RIFT_COUNT(sketches); i++)
	{
		RiftArena arena = {0};
		RiftDoc doc = {.source = {.text = {(const char *)data, size}, .arena = &arena}};
		sketches[i](&doc);
		check_spans(&doc.root, size, 1);
		rift_lsp_spot(&arena, &(RiftLspTree){.doc = &doc}, size / 2);
		rift_arena_free(&arena);
	}
	return 0;
}
