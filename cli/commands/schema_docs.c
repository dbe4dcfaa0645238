#include "../game.h"
#include "base/path.h"
#include "manual/manual.h"
#include "pipeline/destination.h"
#include "pipeline/manual.h"

#define USUAL_FOLDER "manual"

static void tell(Invocation *call, RiftStr front_page, RiftManualResult result)
{
	if (call->format == FORMAT_JSON)
	{
		json_text(call, "output", front_page);
		json_count(call, "written", result.written_count);
		json_count(call, "files", result.read_count);
		return;
	}
	rift_append_format(&call->out, "Wrote %zu files", result.written_count);
	if (result.read_count)
		rift_append_format(&call->out, ", with uses from %zu", result.read_count);
	rift_append_format(&call->out, ". Open %s in a browser.\n", front_page.data);
}

static void run(Invocation *call)
{
	ChosenGame game;
	RiftManualOptions options = {.packs = option_text(call, "--packs"), .output = option_text(call, "-o")};
	if (!choose_game(call, options.packs ? RIFT_RIFTBREAKER : "sandbox", &game))
		return;
	options.game = game.schema;
	options.mod = game.mod;
	if (game.project && !rift_is_builtin_game(game.project->game.path))
		options.schema_folder = game.project->game.path;
	if (!options.output)
		options.output =
		    game.project ? rift_destination(game.project, NULL, RIFT_STR(USUAL_FOLDER), call->task) : USUAL_FOLDER;
	RiftManualResult result;
	if (options.output && rift_write_manual(&options, &result, call->task))
		tell(call, rift_path_join(&call->task->arena, rift_str(options.output), RIFT_STR(RIFT_MANUAL_FRONT_PAGE)),
		     result);
}

const Command schema_docs_command = {
    .name = "schema docs",
    .operands = "[DIR]",
    .summary = "Write a game's manual, as a site with a search and real uses of each field",
    .details = "The game is that of the project in DIR, or the one that --game names. The uses come from the game's\n"
               "packs, or else from the files in DIR. The site needs no server and no network.",
    .max_operands = 1,
    .takes = TAKES_JOBS | TAKES_JSON,
    .options =
        (const Option[]){
            GAME_OPTION,
            {"--packs", "DIR", "A folder of the game's zips, such as The Riftbreaker's `packs`"},
            {"-o", "DIR",
             "The folder to write (default: build/" USUAL_FOLDER " in a project, or else " USUAL_FOLDER ")"},
            {0},
        },
    .run = run,
};
