#include "keyboard.h"

#include <stdio.h>

#define WALK_SPEED 5.0
#define RUN_SPEED 18.0
#define DEGREES_PER_PIXEL 0.12
/* After a longer frame the game slows down, rather than fall further behind. */
#define LONGEST_FRAME 0.1
#define LARGEST_RADIUS 64

static void save_screenshot(const Game *game, Display *display)
{
	display_draw(display, game);
	puts(window_save_picture(&display->window, "screenshot.png") ? "saved screenshot.png" : "cannot save a screenshot");
}

static void press_key(Game *game, Display *display, SDL_Scancode key)
{
	game->is_tinted ^= key == SDL_SCANCODE_T;
	game->is_from_above ^= key == SDL_SCANCODE_C;
	display->shows_hud ^= key == SDL_SCANCODE_H;
	game->radius += key == SDL_SCANCODE_RIGHTBRACKET && game->radius < LARGEST_RADIUS;
	game->radius -= key == SDL_SCANCODE_LEFTBRACKET && game->radius > 0;
	if (key == SDL_SCANCODE_R)
		game_send(game, "reload");
	if (key == SDL_SCANCODE_F)
		game_send(game, "use");
	if (key == SDL_SCANCODE_E)
		game_dig(game);
	if (key == SDL_SCANCODE_N)
		game_go_on(game);
	if (key == SDL_SCANCODE_B)
		hearing_place_source(&game->hearing, player_eye(&game->player));
	if (key == SDL_SCANCODE_Q)
		range_take_next_weapon(&game->range, game->mods);
	if (key == SDL_SCANCODE_G)
		range_set_targets(&game->range, &game->player);
	if (key == SDL_SCANCODE_F12)
		save_screenshot(game, display);
}

/* False when the player has quit. */
static bool take_events(Game *game, Display *display)
{
	for (SDL_Event event; SDL_PollEvent(&event);)
	{
		bool is_press = event.type == SDL_KEYDOWN && !event.key.repeat;
		if (event.type == SDL_QUIT || (is_press && event.key.keysym.scancode == SDL_SCANCODE_ESCAPE))
			return false;
		if (is_press)
			press_key(game, display, event.key.keysym.scancode);
		else if (event.type == SDL_MOUSEMOTION)
			player_turn(&game->player, event.motion.xrel * DEGREES_PER_PIXEL, -event.motion.yrel * DEGREES_PER_PIXEL);
		else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
			game_send(game, event.type == SDL_MOUSEBUTTONDOWN ? "trigger" : "release");
	}
	return true;
}

static void walk(Game *game, double seconds)
{
	const Uint8 *is_down = SDL_GetKeyboardState(NULL);
	double ahead = is_down[SDL_SCANCODE_W] - is_down[SDL_SCANCODE_S];
	double right = is_down[SDL_SCANCODE_D] - is_down[SDL_SCANCODE_A];
	double step = seconds * (is_down[SDL_SCANCODE_LSHIFT] ? RUN_SPEED : WALK_SPEED) / fmax(hypot(ahead, right), 1);
	player_walk(&game->player, game->level, ahead * step, right * step);
}

bool play_by_keyboard(Game *game, Display *display, RiftError *error)
{
	SDL_SetRelativeMouseMode(SDL_TRUE);
	Uint64 before = SDL_GetPerformanceCounter();
	for (double unplayed = 0; take_events(game, display);)
	{
		Uint64 now = SDL_GetPerformanceCounter();
		double seconds = fmin((double)(now - before) / (double)SDL_GetPerformanceFrequency(), LONGEST_FRAME);
		before = now;
		walk(game, seconds);
		if (!game_stream(game, error))
			return false;
		unplayed += seconds;
		while (unplayed >= TICK_SECONDS)
		{
			game_tick(game);
			unplayed -= TICK_SECONDS;
		}
		display_draw(display, game);
		SDL_GL_SwapWindow(display->window.handle);
	}
	return true;
}
