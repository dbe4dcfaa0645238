/* What the files of the check job share: check_path.c finds mods, check_game.c their games, and check.c checks one. */
#ifndef RIFT_PIPELINE_CHECK_MOD_H
#define RIFT_PIPELINE_CHECK_MOD_H

#include "check/lua_rules.h"
#include "games/riftbreaker/packs.h"
#include "pipeline/check.h"

typedef struct RiftCheckGames
{
	/* The last game that was loaded by name or from `--game`. */
	RiftStr name;
	const RiftSchema *schema;
	bool has_sought_packs;
	/* NULL if none are named, or they cannot be read. */
	RiftPacks *packs;
} RiftCheckGames;

/* One mod on its way through the stages. */
typedef struct RiftModCheck
{
	RiftCheckJob *job;
	RiftTask *task;
	RiftVfs *tree;
	RiftStr shown_folder;
	/* NULL without riftmod.json. */
	const RiftProject *project;
	bool is_fragment;
	/* Folders of the tree that are no content of this mod: other mods, and the game's schemas. */
	RiftStrList foreign_folders;
	size_t first_diagnostic;
	RIFT_ARRAY(RiftCheckHooks) hooks;
	RiftLuaRules lua_rules;
	/* Set when `tree` is only some of the files of this earlier check. */
	const RiftCheck *whole;
} RiftModCheck;

/* NULL if none are named, or after reporting. */
RiftPacks *rift_job_packs(RiftCheckJob *job, RiftTask *task);
/* False if the mod has a project file that does not even say what its game is. */
bool rift_read_mod_project(RiftModCheck *mod);
/* With its Lua rules. NULL after reporting. */
const RiftSchema *rift_load_mod_game(RiftModCheck *mod);
/* NULL if its game could not be loaded. */
RiftCheck *rift_check_mod(RiftModCheck *mod);
/*
 * Checks `mod->tree`, which holds some of the files of `mod->whole`, with the game, project and rules that were loaded
 * for that. The rest of `mod` is a copy of the one that made it, with a job and task of its own.
 */
RiftCheck *rift_check_mod_part(RiftModCheck *mod);
/* The folders below the top of a tree that are checked as mods of their own. */
RiftStrList rift_find_other_mods(const RiftCheckJob *job, const RiftVfs *tree, RiftArena *arena, bool *is_top_a_mod);
/* Whether a path with no project file is only a part of a mod. */
bool rift_is_fragment(const RiftCheckJob *job, const char *path, RiftArena *arena);

#endif
