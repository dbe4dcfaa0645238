/* The Lua rules of a game and a project, as hooks. */
#ifndef RIFT_CHECK_LUA_RULES_H
#define RIFT_CHECK_LUA_RULES_H

#include "check/check.h"
#include "project/project.h"
#include "script/rules.h"

typedef struct RiftLuaRules
{
	RiftScriptRules *scripts;
	/* Those of the mod's files that are rules, and so no content. */
	RiftStrList paths;
} RiftLuaRules;

/* Each `.lua` file in the `rules` folder of a game's schemas. */
void rift_add_game_rules(RiftLuaRules *rules, RiftVfs *schemas, RiftStr shown_folder, RiftTask *task);
/* The same in a project, and the files that its riftmod.json names. */
void rift_add_project_rules(RiftLuaRules *rules, RiftVfs *tree, const RiftProject *project, RiftStr shown_folder,
                            RiftTask *task);
RiftCheckHooks rift_lua_rule_hooks(RiftLuaRules *rules);

#endif
