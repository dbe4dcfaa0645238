/*
 * Rules that a game or project adds in Lua, run in the sandbox:
 *
 *   rule { code = "free-item", level = "warning", on = "Item", check = function(item)
 *       if not item:child("Cost") then report(item, "this item costs nothing", "add a `Cost`") end
 *   end }
 */
#ifndef RIFT_SCRIPT_RULES_H
#define RIFT_SCRIPT_RULES_H

#include "doc/doc.h"

typedef struct RiftScriptRules RiftScriptRules;

RiftScriptRules *rift_script_rules_new(RiftArena *arena);
/* Runs a script to learn its rules, and copies what it keeps. One that fails is reported and adds none. */
void rift_script_rules_add(RiftScriptRules *rules, RiftStr name, RiftStr content, RiftTask *task);
/* The codes of the rules added so far. Findings carry theirs in RiftDiagnostic.custom_code. */
RiftStrList rift_script_rules_codes(const RiftScriptRules *rules);

/* Each document meets a fresh copy of the scripts, so any number of threads may call this, in any order. */
void rift_script_rules_check(RiftScriptRules *rules, RiftDoc *doc, RiftTask *task);

#endif
