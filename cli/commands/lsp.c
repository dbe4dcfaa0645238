#include "../command.h"
#include "base/input.h"
#include "servers/lsp/server.h"

#include <stdio.h>

/* A client that never stops writing still gets its answers. */
enum
{
	MOST_PIECES_AT_ONCE = 256
};

static void write_message(void *context, RiftStr bytes)
{
	(void)context;
	fwrite(bytes.data, 1, bytes.size, stdout);
	fflush(stdout);
}

/* Waits for the first piece, and then takes those that have come already. False at the end of the input. */
static bool feed(RiftLspServer *server, RiftInput *input, double seconds)
{
	RiftStr bytes;
	for (int i = 0; i < MOST_PIECES_AT_ONCE; i++)
	{
		if (!rift_input_read(input, i ? 0 : seconds, &bytes))
			return false;
		if (!bytes.size)
			break;
		rift_lsp_feed(server, bytes);
	}
	return true;
}

static void run(Invocation *call)
{
	RiftInput *input = rift_input_open();
	if (!input)
		rift_out_of_memory();
	RiftLspServer *server = rift_lsp_start(&(RiftLspOptions){.game = option_text(call, "--game"),
	                                                         .packs = option_text(call, "--packs"),
	                                                         .jobs = call->task->jobs,
	                                                         .write = write_message});
	double seconds = -1;
	for (bool goes_on = true; goes_on && !ferror(stdout);)
	{
		bool is_open = feed(server, input, seconds);
		goes_on = rift_lsp_work(server, &seconds) && is_open;
	}
	call->has_failed = !rift_lsp_end(server);
	rift_input_close(input);
}

static const Option options[] = {
    {"--game", "NAME|DIR", "A built-in game or a folder of schemas, in place of each mod's own"},
    {"--packs", "DIR", "The Riftbreaker's `packs` folder, so that the game's names can be looked up"},
    {"--stdio", NULL, "Changes nothing. Some editors pass it"},
    {"--clientProcessId", "ID", "Changes nothing either: the server ends when the editor closes its input"},
    {0},
};

const Command lsp_command = {
    .name = "lsp",
    .operands = "",
    .summary = "Serve an editor: errors as you type, completion, hover, rename",
    .details =
        "An editor starts this, and speaks the Language Server Protocol to it over the standard streams. It finds\n"
        "what `riftmod check` finds, in the texts as they are being typed, and changes no file.",
    .takes = TAKES_JOBS,
    .options = options,
    .run = run,
};
