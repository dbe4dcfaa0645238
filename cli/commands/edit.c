#include "../command.h"
#include "servers/editor/editor.h"

static void announce(Invocation *call, RiftEditor *editor)
{
	bool is_shown = !option_given(call, "--no-browser") && rift_editor_show(editor);
	if (call->format == FORMAT_JSON)
		json_text(call, "address", rift_str(rift_editor_address(editor)));
	else
		rift_append_format(
		    &call->out,
		    "%s %s\nLeave this running while you edit. Ctrl+C stops it, and keeps unsaved edits for next time.\n",
		    is_shown ? "The editor is opening in your browser, at" : "Open this in your browser:",
		    rift_editor_address(editor));
	print_results(call);
}

static void run(Invocation *call)
{
	size_t port = 0;
	if (!option_whole_number(call, "--port", 0, UINT16_MAX, &port))
		return;
	RiftEditor *editor = rift_editor_open(path_operand(call, 0), (uint16_t)port, call->task);
	if (!editor)
		return;
	announce(call, editor);
	rift_editor_serve(editor);
}

const Command edit_command = {
    .name = "edit",
    .operands = "[DIR]",
    .summary = "Edit a project's items in the browser, and try them on a test range",
    .details = "DIR is a folder with riftmod.json, by default the current one. Only this machine can reach the editor.",
    .max_operands = 1,
    .takes = TAKES_JOBS | TAKES_JSON,
    .options =
        (const Option[]){
            {"--no-browser", NULL, "Only print the editor's address"},
            {"--port", "N", "The port to listen on (default: any free one)"},
            {0},
        },
    .run = run,
};
