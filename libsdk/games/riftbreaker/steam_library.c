#include "games/riftbreaker/steam_library.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/steam_folders.h"
#include "base/table.h"
#include "doc/doc.h"
#include "vfs/packs.h"

#define LARGEST_LIST ((uint64_t)16 << 20)

typedef struct Seeker
{
	RiftSteamSearch search;
	RiftTable seen_libraries;
	RiftArena *arena;
	/* What is wrong in Steam's files is not the modder's to mend, so nobody reads these diagnostics. */
	RiftTask unheard;
} Seeker;

static void note_place(Seeker *seeker, const char *folder, RiftSteamFinding finding)
{
	RIFT_PUSH(seeker->arena, &seeker->search.places, (RiftSteamPlace){folder, finding});
}

/* Steam's files are one block in the game's own brace grammar. NULL if there is no such file or block. */
static const RiftNode *read_block(Seeker *seeker, const char *folder, const char *name)
{
	RiftStr path = rift_path_join(seeker->arena, rift_str(folder), rift_str(name)), text;
	if (rift_file_load(seeker->arena, path.data, LARGEST_LIST, &text) != 0)
		return NULL;
	return rift_doc_read_quietly(seeker->arena, RIFT_SYNTAX_ENT, path, text)->root.child;
}

/* Unlike the game, Steam doubles each backslash. */
static const char *unescaped(RiftArena *arena, RiftStr text)
{
	RiftBuffer out = {.arena = arena};
	for (size_t i = 0; i < text.size; i++)
	{
		i += text.data[i] == '\\' && i + 1 < text.size && text.data[i + 1] == '\\';
		rift_append_char(&out, text.data[i]);
	}
	return rift_buffer_text(&out).data;
}

static void look_in_game(Seeker *seeker, const char *library, RiftStr name)
{
	const char *game = rift_format(seeker->arena, "%s/steamapps/common/%.*s", library, RIFT_STR_ARG(name)).data;
	const char *packs = rift_format(seeker->arena, "%s/packs", game).data;
	RiftFolderEntries zips;
	bool has_packs = rift_packs_list(packs, &zips, seeker->arena, &seeker->unheard);
	note_place(seeker, game, has_packs ? RIFT_STEAM_GAME : RIFT_STEAM_GAME_WITHOUT_PACKS);
	if (has_packs && !seeker->search.packs)
		seeker->search.packs = packs;
}

static void look_in_library(Seeker *seeker, const char *named)
{
	const char *real = rift_real_path(seeker->arena, named), *library = real ? real : named;
	if (!rift_table_add_new(seeker->arena, &seeker->seen_libraries, rift_str(library)))
		return;
	const RiftNode *app = read_block(seeker, library, "steamapps/appmanifest_" RIFT_RIFTBREAKER_STEAM_APP ".acf");
	RiftStr name = rift_child_value(app, "installdir");
	if (name.size)
		look_in_game(seeker, library, name);
	else
		note_place(seeker, library, real ? RIFT_STEAM_LIBRARY_WITHOUT_GAME : RIFT_STEAM_LIBRARY_GONE);
}

/* Each library has a number, with a block that holds its `path`, or until 2021 with the path itself. */
static void look_in_listed_libraries(Seeker *seeker, const RiftNode *list)
{
	RIFT_EACH_CHILD (entry, list)
	{
		RiftStr path = entry->has_block ? rift_child_value(entry, "path") : entry->value;
		int64_t number;
		if (rift_parse_integer(entry->key, &number) && path.size)
			look_in_library(seeker, unescaped(seeker->arena, path));
	}
}

static void look_in_steam(Seeker *seeker, const char *steam)
{
	if (!rift_is_folder(steam))
	{
		note_place(seeker, steam, RIFT_STEAM_ABSENT);
		return;
	}
	look_in_library(seeker, steam);
	look_in_listed_libraries(seeker, read_block(seeker, steam, "config/libraryfolders.vdf"));
	look_in_listed_libraries(seeker, read_block(seeker, steam, "steamapps/libraryfolders.vdf"));
}

RiftSteamSearch rift_search_steam(RiftArena *arena)
{
	Seeker seeker = {.arena = arena, .unheard.jobs = 1};
	const char *chosen = rift_environment(arena, "RIFTMOD_STEAM_DIR");
	RiftStrList steams = chosen ? (RiftStrList){0} : rift_system_steam_folders(arena);
	if (chosen)
		look_in_steam(&seeker, chosen);
	for (size_t i = 0; i < steams.count; i++)
		look_in_steam(&seeker, steams.items[i].data);
	rift_task_free(&seeker.unheard);
	return seeker.search;
}
