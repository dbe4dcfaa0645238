#include "script.h"

#include "support.h"

#define WALK_PER_TICK 0.25
#define LARGEST_NUMBER 1e9
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct Call
{
	Game *game;
	Display *display;
	/* The rest of the line, and the numbers that it starts with. */
	const char *text;
	double numbers[3];
	RiftError *error;
} Call;

typedef struct Command
{
	const char *name;
	size_t number_count;
	bool (*run)(const Call *call);
} Command;

static bool refuse(const Call *call, const char *problem)
{
	call->error->kind = RIFT_ERROR_BAD_ARGUMENT;
	snprintf(call->error->message, sizeof call->error->message, "%s `%s`", problem, call->text);
	return false;
}

static bool pass_time(const Call *call, long ticks, double metres_per_tick)
{
	for (; ticks > 0; ticks--)
	{
		player_walk(&call->game->player, call->game->level, metres_per_tick, 0);
		if (!game_stream(call->game, call->error))
			return false;
		game_tick(call->game);
	}
	return true;
}

static bool wait_ticks(const Call *call)
{
	return pass_time(call, lround(call->numbers[0]), 0);
}

static bool walk(const Call *call)
{
	return pass_time(call, lround(fabs(call->numbers[0]) / WALK_PER_TICK), copysign(WALK_PER_TICK, call->numbers[0]));
}

static bool go(const Call *call)
{
	call->game->player.feet = vec3_from(call->numbers);
	return true;
}

static bool look(const Call *call)
{
	Player *player = &call->game->player;
	player_turn(player, call->numbers[0] - player->yaw, call->numbers[1] - player->pitch);
	return true;
}

static bool face(const Call *call)
{
	Game *game = call->game;
	RiftMissionPoint point;
	if (!rift_mission_points(game->range.world, game->range.quest.mission, call->text, &point, 1))
		return refuse(call, "the mission has no point");
	player_face(&game->player, vec3_sub(point.position, game->player.feet));
	return true;
}

static bool aim(const Call *call)
{
	Player *player = &call->game->player;
	Vec3 creature;
	if (quest_find_creature(&call->game->range.quest, player->feet, &creature))
		player_face(player, vec3_sub(creature, player_eye(player)));
	return true;
}

static bool dig(const Call *call)
{
	game_dig(call->game);
	return game_stream(call->game, call->error);
}

static bool go_on(const Call *call)
{
	game_go_on(call->game);
	return true;
}

static bool place_bell(const Call *call)
{
	hearing_place_source(&call->game->hearing, vec3_from(call->numbers));
	return true;
}

static bool print_hearing(const Call *call)
{
	char text[256];
	hearing_describe(&call->game->hearing, text, sizeof text);
	puts(text);
	return true;
}

static bool print_objectives(const Call *call)
{
	RiftObjective objectives[MAX_OBJECTIVES];
	for (size_t i = 0, count = quest_objectives(&call->game->range.quest, objectives); i < count; i++)
	{
		char text[256];
		quest_describe(call->game->mods, &objectives[i], text, sizeof text);
		puts(text);
	}
	return true;
}

static bool set_radius(const Call *call)
{
	call->game->radius = (uint32_t)fabs(call->numbers[0]);
	return true;
}

static bool toggle(const Call *call)
{
	bool *setting = strcmp(call->text, "tint") == 0     ? &call->game->is_tinted
	                : strcmp(call->text, "camera") == 0 ? &call->game->is_from_above
	                : strcmp(call->text, "hud") == 0    ? &call->display->shows_hud
	                                                    : NULL;
	if (!setting)
		return refuse(call, "there is no setting");
	*setting = !*setting;
	return true;
}

static bool set_targets(const Call *call)
{
	range_set_targets(&call->game->range, &call->game->player);
	return true;
}

static bool take_weapon(const Call *call)
{
	return range_take_weapon(&call->game->range, call->text) || refuse(call, "there is no item");
}

static bool send_event(const Call *call)
{
	game_send(call->game, call->text);
	return true;
}

static bool save_screenshot(const Call *call)
{
	/* The first picture counts the draw calls that the second one shows. */
	if (call->display->shows_hud)
		display_draw(call->display, call->game);
	display_draw(call->display, call->game);
	if (!window_save_picture(&call->display->window, call->text))
		return refuse(call, "cannot write");
	SDL_GL_SwapWindow(call->display->window.handle);
	printf("saved %s: %u draw calls, %u faded parts\n", call->text, (unsigned)call->display->draw_calls,
	       (unsigned)call->display->faded_parts);
	return true;
}

static bool print_status(const Call *call)
{
	const Game *game = call->game;
	printf("status: at %.2f %.2f %.2f, %u cells high, ammo %g\n", game->player.feet.x, game->player.feet.y,
	       game->player.feet.z, game->level->high_count, range_value(&game->range, game->range.weapon, "ammo", 0));
	return true;
}

static const Command commands[] = {
    {"wait", 1, wait_ticks},
    {"walk", 1, walk},
    {"go", 3, go},
    {"look", 2, look},
    {"face", 0, face},
    {"aim", 0, aim},
    {"dig", 0, dig},
    {"next", 0, go_on},
    {"bell", 3, place_bell},
    {"listen", 0, print_hearing},
    {"objectives", 0, print_objectives},
    {"radius", 1, set_radius},
    {"toggle", 0, toggle},
    {"targets", 0, set_targets},
    {"weapon", 0, take_weapon},
    {"send", 0, send_event},
    {"status", 0, print_status},
    {"screenshot", 0, save_screenshot},
};

static bool read_numbers(Call *call, size_t count)
{
	const char *at = call->text;
	for (size_t i = 0; i < count; i++)
	{
		char *end;
		call->numbers[i] = strtod(at, &end);
		if (end == at || !(fabs(call->numbers[i]) <= LARGEST_NUMBER))
			return refuse(call, "a number is missing or too large in");
		at = end;
	}
	return true;
}

static bool run_line(Call *call, char *line)
{
	if (strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
		line += strlen(BYTE_ORDER_MARK);
	line[strcspn(line, "#\r\n")] = '\0';
	for (char *end = line + strlen(line); end > line && strchr(" \t", end[-1]);)
		*--end = '\0';
	call->text = line + strspn(line, " \t");
	size_t length = strcspn(call->text, " \t");
	for (const Command *command = commands; command < commands + COUNT(commands); command++)
		if (strlen(command->name) == length && strncmp(command->name, call->text, length) == 0)
		{
			call->text += length + strspn(call->text + length, " \t");
			return read_numbers(call, command->number_count) && command->run(call);
		}
	return length == 0 || refuse(call, "there is no command");
}

bool play_by_script(Game *game, Display *display, FILE *script, RiftError *error)
{
	for (char line[1024]; fgets(line, sizeof line, script); fflush(stdout))
		if (!run_line(&(Call){.game = game, .display = display, .error = error}, line))
			return false;
	return true;
}
