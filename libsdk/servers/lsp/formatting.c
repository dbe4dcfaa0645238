/* The layout of `riftmod fmt`, which has no options. */
#include "doc/format.h"
#include "servers/lsp/request.h"
#include "servers/lsp/spot.h"

void rift_lsp_formatting(RiftLspRequest *request)
{
	RiftDoc *doc = rift_lsp_read_tree(&request->file, request->file.text.text, &request->task).doc;
	if (doc && !doc->has_errors && (doc->syntax == RIFT_SYNTAX_ENT || doc->syntax == RIFT_SYNTAX_OGRE))
		rift_lsp_write_changes(&request->out, &request->file.text, rift_doc_format(doc));
}
