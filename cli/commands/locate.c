#include "../command.h"
#include "games/riftbreaker/packs.h"
#include "vfs/packs.h"

typedef struct Wording
{
	const char *key, *text;
} Wording;

static const Wording findings[] = {
    [RIFT_STEAM_ABSENT] = {"no-steam", "no Steam"},
    [RIFT_STEAM_LIBRARY_GONE] = {"library-gone", "a library that is gone"},
    [RIFT_STEAM_LIBRARY_WITHOUT_GAME] = {"library", "a library without it"},
    [RIFT_STEAM_GAME_WITHOUT_PACKS] = {"game-without-packs", "the game, with no packs"},
    [RIFT_STEAM_GAME] = {"game", "the game"},
};

static const Wording sources[] = {
    [RIFT_PACKS_BY_OPTION] = {"option", "--packs"},
    [RIFT_PACKS_BY_ENVIRONMENT] = {"environment", "RIFTMOD_PACKS"},
    [RIFT_PACKS_BY_SETTINGS] = {"settings", "the settings file"},
    [RIFT_PACKS_BY_STEAM] = {"steam", "Steam"},
};

static void write_text(RiftBuffer *out, const RiftPacksChoice *choice)
{
	if (choice->source == RIFT_PACKS_BY_STEAM)
		rift_append_format(out, "Neither RIFTMOD_PACKS nor %s names The Riftbreaker's packs, so Steam was searched:\n",
		                   choice->settings_file ? choice->settings_file : "a settings file");
	for (size_t i = 0; i < choice->steam.places.count; i++)
	{
		RiftSteamPlace place = choice->steam.places.items[i];
		rift_append_format(out, "  %-24s %s\n", findings[place.finding].text, place.folder);
	}
	if (choice->folder)
		rift_append_format(out, "The packs are those in %s, which %s names.\n", choice->folder,
		                   sources[choice->source].text);
	else if (choice->source != RIFT_PACKS_BY_STEAM)
		rift_append_format(out, "No packs are used, since %s says `" RIFT_NO_PACKS "`.\n",
		                   sources[choice->source].text);
	else
		rift_append(out, "The game was not found. If it is installed, put its folder into that settings file:\n"
		                 "  {\"packs\": \"C:/Games/The Riftbreaker\"}\n");
}

static void write_json(Invocation *call, const RiftPacksChoice *choice)
{
	json_text(call, "packs", rift_str(choice->folder));
	rift_append_format(&call->out, ",\"source\":\"%s\",\"searched\":[", sources[choice->source].key);
	for (size_t i = 0; i < choice->steam.places.count; i++)
	{
		RiftSteamPlace place = choice->steam.places.items[i];
		rift_append_json_after(&call->out, i ? ",{\"folder\":" : "{\"folder\":", rift_str(place.folder));
		rift_append_format(&call->out, ",\"found\":\"%s\"}", findings[place.finding].key);
	}
	rift_append_char(&call->out, ']');
}

static void run(Invocation *call)
{
	RiftPacksChoice choice = rift_choose_packs(NULL, call->task);
	RiftFolderEntries zips;
	call->has_failed = !choice.folder || !rift_packs_list(choice.folder, &zips, &call->task->arena, call->task);
	if (call->format == FORMAT_JSON)
		write_json(call, &choice);
	else
		write_text(&call->out, &choice);
}

const Command locate_command = {
    .name = "locate",
    .operands = "",
    .summary = "Say where The Riftbreaker is installed, and where riftmod looked",
    .details =
        "Commands that are given no --packs use RIFTMOD_PACKS, else the settings file, else the game that one of\n"
        "Steam's libraries holds. It exits with 1 if that leaves no packs.",
    .takes = TAKES_JSON,
    .run = run,
};
