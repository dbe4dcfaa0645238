/* Which folder of packs is meant: the user's word, or else Steam's. */
#include "base/path.h"
#include "base/process.h"
#include "games/riftbreaker/packs.h"

/* A relative path starts at the settings file. NULL if it names none. */
static const char *packs_in_settings(RiftStr path, RiftTask *task)
{
	RiftStr text;
	if (!rift_is_file(path.data) || !rift_file_read(&task->arena, path.data, RIFT_MAX_TEXT_SIZE, &text, task))
		return NULL;
	RiftStr packs = rift_child_value(&rift_doc_read(&task->arena, path, text, task)->root, "packs");
	bool is_whole = rift_path_is_absolute(packs) || rift_str_is(packs, RIFT_NO_PACKS);
	return packs.size ? rift_path_join(&task->arena, is_whole ? RIFT_STR("") : rift_path_folder(path), packs).data
	                  : NULL;
}

static bool take_answer(RiftPacksChoice *choice, RiftPacksSource source, const char *answer)
{
	choice->source = source;
	choice->folder = rift_str_is(rift_str(answer), RIFT_NO_PACKS) ? NULL : answer;
	return answer != NULL;
}

RiftPacksChoice rift_choose_packs(const char *option, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	RiftPacksChoice choice = {0};
	if (take_answer(&choice, RIFT_PACKS_BY_OPTION, option) ||
	    take_answer(&choice, RIFT_PACKS_BY_ENVIRONMENT, rift_environment(arena, "RIFTMOD_PACKS")))
		return choice;
	const char *settings = rift_user_folder(arena, RIFT_SETTINGS_FOLDER);
	choice.settings_file = settings ? rift_format(arena, "%s/" RIFT_SETTINGS_FILE, settings).data : NULL;
	if (settings &&
	    take_answer(&choice, RIFT_PACKS_BY_SETTINGS, packs_in_settings(rift_str(choice.settings_file), task)))
		return choice;
	choice.steam = rift_search_steam(arena);
	take_answer(&choice, RIFT_PACKS_BY_STEAM, choice.steam.packs);
	return choice;
}

const char *rift_packs_folder(const char *option, RiftTask *task)
{
	return rift_choose_packs(option, task).folder;
}
