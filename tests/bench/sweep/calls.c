/* Times each call of the runtime on the bundle that sweep/runtime.py builds, and prints its name and nanoseconds. */
#include "calls.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define SECONDS_EACH 0.004

void insist(const Game *game, bool holds, const char *what)
{
	if (holds)
		return;
	fprintf(stderr, "%s failed: %s\n", what,
	        game->world && !game->error.kind ? rift_world_error(game->world)->message : game->error.message);
	exit(1);
}

static double now(void)
{
	return (double)clock() / CLOCKS_PER_SEC;
}

Timer start_timer(const char *name)
{
	return (Timer){.name = name, .start = now(), .next_look = 1};
}

bool goes_on(Timer *timer, Game *game)
{
	game->turn = (game->turn + 7919) % game->count;
	if (timer->calls == timer->next_look)
	{
		double seconds = now() - timer->start;
		timer->next_look *= 2;
		if (seconds > SECONDS_EACH)
			return printf("%s\t%g\n", timer->name, seconds * 1e9 / (double)timer->calls) < 0;
	}
	timer->calls++;
	return true;
}

int main(int argc, char **argv)
{
	if (argc != 3)
		return 2;
	Game game = {.path = argv[1], .count = (uint32_t)strtoul(argv[2], NULL, 10)};
	game.ids = calloc(game.count, sizeof *game.ids);
	for (uint32_t i = 0; i < game.count; i++)
		snprintf(game.ids[i], sizeof *game.ids, "mod:gun_%u", i);
	game.mods = rift_mods_open(game.path, NULL, &game.error);
	insist(&game, game.mods, "opening");
	time_mods(&game);
	time_map(&game);
	time_level(&game);
	time_world(&game);
	rift_mods_close(game.mods);
	free(game.ids);
	return 0;
}
