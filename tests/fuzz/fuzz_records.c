/* The first byte picks a reader of what Steam, an exporter or an earlier run left behind. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier): for setenv. */
#define _POSIX_C_SOURCE 200809L

#include "base/file.h"
#include "base/own_folder.h"
#include "games/riftbreaker/steam_library.h"
#include "project/gitignore.h"
#include "resolve/game_names.h"
#include "support/fuzz_files.h"
#include "workshop/ids.h"
#include "workshop/ledger.h"
#include "workshop/survey.h"
#include "workshop/upload.h"

#define STEAM "build/fuzz/records-input/steam"
#define PROJECT "build/fuzz/records-input/project"
#define OUTPUT "build/fuzz/records-input/output"

static void read_steam_lists(RiftStr input, RiftTask *task)
{
	setenv("RIFTMOD_STEAM_DIR", STEAM, 1);
	write_input(STEAM "/steamapps/libraryfolders.vdf", input, task);
	write_input(STEAM "/steamapps/appmanifest_" RIFT_RIFTBREAKER_STEAM_APP ".acf", input, task);
	rift_search_steam(&task->arena);
}

static void read_folder_record(RiftStr input, RiftTask *task)
{
	RiftFolderFile file = {.path = RIFT_STR("a/b.txt"), .content = input};
	write_input(OUTPUT "/" RIFT_OWN_FOLDER_RECORD, input, task);
	rift_os_remove(OUTPUT "/a/b.txt");
	if (rift_write_own_folder(OUTPUT, (RiftFolderFiles){&file, 1, 1}, task) == rift_task_failed(task))
		abort();
}

/* Mutation seldom keeps the sizes in a header true, so the input is laid over a sound index. */
static void read_pack_index(RiftStr input, RiftTask *task)
{
	RiftSummary nothing = {0};
	RiftGameFile files[] = {{RIFT_STR("a.ent"), &nothing}, {RIFT_STR("b/c.ent"), &nothing}};
	RiftStr sound = rift_game_names_write(&task->arena, 0, files, RIFT_COUNT(files), RIFT_STR("learned"));
	char *bytes = malloc(sound.size);
	for (size_t i = 0; i < sound.size; i++)
		bytes[i] = (char)(sound.data[i] ^ (i < input.size ? input.data[i] : 0));
	RiftGameNames names;
	bool is_open = rift_game_names_open(&names, (RiftStr){bytes, sound.size}, 0);
	for (size_t i = 0; is_open && i < names.count; i++)
		rift_game_knows(&names, NULL, rift_game_entry_name(&names, rift_game_entry_file(&names, i)));
	free(bytes);
}

static RiftParcel parcel_of(RiftStr input)
{
	return (RiftParcel){.path = RIFT_STR("a.mesh"), .size = input.size, .content = input.data};
}

static void read_ledger(RiftStr input, RiftTask *task)
{
	RiftParcel parcel = parcel_of(input);
	rift_changes_since(input, (RiftParcels){&parcel, 1, 1}, &task->arena);
}

static void blot_paths(RiftStr input, RiftTask *task)
{
	RiftParcel parcel = parcel_of(input);
	RiftSurvey survey = {.top = RIFT_STR("D:/mods/buoy")};
	rift_mentions_seek(&survey.mentions, RIFT_STR("my gun.dds"), &task->arena);
	rift_survey((RiftParcels){&parcel, 1, 1}, &survey, task);
	char *room = malloc(input.size + 1);
	const char *shipped = rift_parcel_read(&parcel, 0, input.size, room, task);
	for (size_t i = 0; i < input.size; i++)
		if (shipped[i] != input.data[i] && shipped[i] != '_')
			abort();
	free(room);
}

static void extend_gitignore(RiftStr input, RiftTask *task)
{
	rift_gitignore_extended(&task->arena, rift_padded_copy(&task->arena, input), RIFT_STR("/build/\n.riftmod\n"));
}

/* The input is both the site's reply and the file that its id goes into. */
static void keep_upload_ids(RiftStr input, RiftTask *task)
{
	RiftWorkspace manifest = {0};
	if (!rift_str_starts_with(input, RIFT_STR("{")) &&
	    !rift_workspace_read(RIFT_STR("a.manifest"), rift_padded_copy(&task->arena, input), &manifest, task))
		return;
	RiftIdKeeper keeper = {&(RiftProject){.folder = RIFT_STR(PROJECT)}, &manifest, PROJECT};
	rift_workspace_text(&manifest, &task->arena);
	write_input(PROJECT "/" RIFT_PROJECT_FILE, input, task);
	write_input(PROJECT "/" RIFT_MODIO_RECEIPT, input, task);
	write_input(PROJECT "/" RIFT_STEAM_RECEIPT,
	            RIFT_STR("\"item\"\n{\n\"publishedfileid\" \"7\"\n\"visibility\" \"2\"\n}\n"), task);
	rift_collect_id(&keeper, RIFT_STEAM, task);
	rift_collect_id(&keeper, RIFT_MODIO, task);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static void (*const readers[])(RiftStr, RiftTask *) = {read_steam_lists, read_folder_record, read_pack_index,
	                                                       read_ledger,      blot_paths,         extend_gitignore,
	                                                       keep_upload_ids};
	RiftTask task = {.jobs = 1};
	RiftStr input = {(const char *)data, size};
	size_t choice = take_choice(&input, RIFT_COUNT(readers));
	readers[choice](input, &task);
	rift_task_free(&task);
	return 0;
}
