#include "display.h"

#include "level_view.h"
#include "quest_view.h"
#include "range_view.h"

#include <stdio.h>

/* Of the camera that follows from above. */
#define FOLLOW_DISTANCE 42.0
#define FOLLOW_PITCH (-42.0)
#define BRASS ((Vec3){2, 1.2, 0.2})

static const char keys[] =
    "WASD walk  Shift run  Click fire  R reload  E dig  F use  Q next weapon  G set targets\n"
    "B set a bell down  T tint layers  [ ] radius  C camera  H hide this  F12 screenshot  Esc quit";

Display display_open(int width, int height)
{
	Display display = {.window = window_open(width, height), .shows_hud = true};
	display.renderer = renderer_create();
	display.overlay = overlay_create();
	display.cylinder = mesh_cylinder();
	return display;
}

void display_close(Display *display)
{
	free(display->frame.draws);
	window_close(&display->window);
}

static void start_frame(Frame *frame, const Game *game)
{
	Player view = game->player;
	double recoil = range_value(&game->range, game->range.weapon, "recoil", 0) / DEGREES;
	player_turn(&view, 0, game->is_from_above ? FOLLOW_PITCH - view.pitch : recoil);
	frame->forward = player_aim(&view);
	frame->camera = vec3_step(player_eye(&view), frame->forward, game->is_from_above ? -FOLLOW_DISTANCE : 0);
	frame->focus = view.feet;
	frame->to_sun = game->level->to_sun;
	frame->indoors = game->is_from_above ? 0 : 1 - (double)game->hearing.reverb.outdoors_weight;
	frame->count = 0;
}

static void print_weapon(const Overlay *overlay, const Range *range)
{
	const char *state = rift_item_state(range->world, range->weapon);
	double magazine = range_value(range, range->weapon, "Magazine.size", 0);
	char ammo[64] = "", text[512];
	if (magazine > 0)
		snprintf(ammo, sizeof ammo, "   ammo %g of %g", range_value(range, range->weapon, "ammo", 0), magazine);
	snprintf(text, sizeof text, "%s: %s%s   heat %.1f   last hit %g", range->weapon_id, state ? state : "gone", ammo,
	         range_value(range, range->weapon, "heat", 0), range->last_damage);
	overlay_print(overlay, 0.015, 0.87, text);
}

static void print_status(const Display *display, const Game *game)
{
	const RiftMapInfo *map = rift_map_info(game->level->map);
	char text[1024];
	snprintf(text, sizeof text, "%s: %u of %u cells high, %u draw calls\n%s", map->name, game->level->high_count,
	         map->cell_count, (unsigned)display->draw_calls, game->news.message);
	overlay_print(&display->overlay, 0.015, 0.02, text);
	overlay_print(&display->overlay, 0.015, 0.92, keys);
	hearing_describe(&game->hearing, text, sizeof text);
	if (game->level->acoustics)
		overlay_print(&display->overlay, 0.015, 0.79, text);
	if (game->range.weapon_id[0])
		print_weapon(&display->overlay, &game->range);
	if (!game->is_from_above)
		overlay_print(&display->overlay, 0.496, 0.49, "+");
}

void display_draw(Display *display, const Game *game)
{
	Frame *frame = &display->frame;
	start_frame(frame, game);
	/* Nothing stands between a camera and its own place. */
	Vec3 watched = game->is_from_above ? game->player.feet : frame->camera;
	display->faded_parts = level_draw(game->level, watched, game->is_tinted, frame);
	range_draw(&game->range, &display->cylinder, frame);
	quest_draw(&game->range.quest, &display->cylinder, frame);
	if (game->hearing.is_source_placed)
		frame_add_rod(frame, &display->cylinder, (Rod){game->hearing.source, UP, 0.25, 0.2, BRASS});
	if (display->shows_hud || game->is_from_above)
		range_draw_shooter(&game->player, game->is_from_above, &display->cylinder, frame);
	frame_sort(frame);
	int width, height;
	SDL_GL_GetDrawableSize(display->window.handle, &width, &height);
	display->draw_calls = renderer_draw(&display->renderer, frame, SDL_max(width, 1), SDL_max(height, 1));
	if (!display->shows_hud)
		return;
	print_status(display, game);
	quest_print(&game->range.quest, game->mods, frame, (double)width / SDL_max(height, 1), &display->overlay);
}
