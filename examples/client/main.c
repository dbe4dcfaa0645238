/* The reference client: a window in which to walk a baked map, try weapons and play missions. docs/client.md is its
 * guide.
 */
#include "keyboard.h"
#include "script.h"
#include "support.h"

#include <errno.h>

#define LARGEST_SIDE 8192

typedef struct Options
{
	const char *mods, *script;
	Choice choice;
	long width, height;
} Options;

static bool read_size(const char *text, Options *options)
{
	char *end;
	options->width = strtol(text, &end, 10);
	options->height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
	return !*end && options->width > 0 && options->width <= LARGEST_SIDE && options->height > 0 &&
	       options->height <= LARGEST_SIDE;
}

static bool read_options(int count, char **arguments, Options *options)
{
	*options = (Options){.width = 1280, .height = 720};
	const char *size = NULL;
	for (int i = 1; i < count; i++)
	{
		const char **value = strcmp(arguments[i], "--map") == 0       ? &options->choice.map
		                     : strcmp(arguments[i], "--mission") == 0 ? &options->choice.mission
		                     : strcmp(arguments[i], "--script") == 0  ? &options->script
		                     : strcmp(arguments[i], "--size") == 0    ? &size
		                                                              : NULL;
		if (value && i + 1 < count)
			*value = arguments[++i];
		else if (arguments[i][0] != '-' && !options->mods)
			options->mods = arguments[i];
		else
			return false;
	}
	return options->mods && (!size || read_size(size, options));
}

static bool play(Game *game, Display *display, const char *script_path, RiftError *error)
{
	if (!script_path)
		return play_by_keyboard(game, display, error);
	FILE *script = strcmp(script_path, "-") == 0 ? stdin : fopen(script_path, "r");
	if (!script)
		give_up(script_path, strerror(errno));
	bool is_played = play_by_script(game, display, script, error);
	fclose(script);
	return is_played;
}

int main(int argc, char **argv)
{
	Options options;
	if (!read_options(argc, argv, &options))
	{
		fputs("usage: client BUNDLE-OR-FOLDER [--map ID:NAME] [--mission ID] [--script FILE|-] [--size WIDTHxHEIGHT]\n",
		      stderr);
		return 2;
	}
	Display display = display_open((int)options.width, (int)options.height);
	Game game;
	RiftError error;
	bool is_fine =
	    game_open(&game, options.mods, options.choice, &error) && play(&game, &display, options.script, &error);
	if (!is_fine)
		fprintf(stderr, "client: %s\n", error.message);
	game_close(&game);
	display_close(&display);
	return is_fine ? 0 : 1;
}
