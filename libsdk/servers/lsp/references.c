#include "servers/lsp/mentions.h"

void rift_lsp_references(RiftLspRequest *request)
{
	RiftLspName name;
	if (!rift_lsp_name_at_cursor(request, &name))
		return;
	bool lists_definitions = rift_lsp_is_true(request->params, "context.includeDeclaration");
	RiftLspMentionList found = rift_lsp_mentions(request, &name);
	rift_append_char(&request->out, '[');
	for (size_t i = 0; i < found.count; i++)
		for (size_t j = 0; j < found.items[i].places.count; j++)
			if (lists_definitions || !found.items[i].places.items[j].is_definition)
				rift_lsp_write_location(&request->out, &found.items[i].file, found.items[i].places.items[j].span);
	rift_append_char(&request->out, ']');
}
