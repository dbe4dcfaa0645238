#include "../command.h"
#include "base/output.h"
#include "base/path.h"
#include "pipeline/learn.h"
#include "schema/schema.h"

static void run(Invocation *call)
{
	const char *game = option_given(call, "--game") ? option_text(call, "--game") : RIFT_RIFTBREAKER;
	const char *folder = option_text(call, "-o");
	RiftLearned learned;
	if (!rift_learn_schema(call->operands[0], strcmp(game, "none") == 0 ? NULL : game, &learned, call->task))
		return;
	if (!folder)
	{
		rift_append_str(&call->out, learned.text);
		return;
	}
	RiftStr path = rift_path_join(&call->task->arena, rift_str(folder), RIFT_STR("learned.ent"));
	if (rift_file_write(path.data, learned.text, call->task))
		rift_append_format(&call->out, "Wrote %s from %zu file%s. Use it with: riftmod check --game %s\n", path.data,
		                   learned.file_count, rift_plural(learned.file_count), folder);
}

static const Option options[] = {
    {"-o", "DIR", "Write learned.ent into this folder, rather than print it"},
    {"--game", "riftbreaker|sandbox|none", "The game to build on (riftbreaker). With none, everything is derived."},
    {0},
};

const Command schema_learn_command = {
    .name = "schema learn",
    .operands = "PATH",
    .summary = "Derive schemas from files that are known to be right",
    .details = "PATH is a folder, a zip, or a game's folder of packs.",
    .min_operands = 1,
    .max_operands = 1,
    .takes = TAKES_JOBS,
    .options = options,
    .run = run,
};
