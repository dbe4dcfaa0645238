#include "script/rules.h"

#include "script/lua_nodes.h"

enum
{
	/* The limit for one file grows with it, so a rule can slow a check down only by a fixed factor. */
	BASE_STEPS = 1000000,
	STEPS_PER_BYTE = 200,
	MAX_RULES = 1000,
	/* What a finding holds beside its message and help. */
	FINDING_SIZE = 1024
};

typedef struct Rule
{
	RiftStr code;
	/* The key of the nodes that it checks. Empty for a whole file. */
	RiftStr on;
	RiftSeverity level;
} Rule;

typedef struct Script
{
	RiftStr name, text;
	RIFT_ARRAY(Rule) rules;
	/* One that met a limit is not tried on further files. */
	atomic_bool is_stopped;
} Script;

struct RiftScriptRules
{
	RiftArena *arena;
	RIFT_ARRAY(Script *) scripts;
	RiftStrList codes;
};

/* One run of a script: to learn its rules or, given a document, to apply them. */
typedef struct Run
{
	Script *script;
	RiftArena *arena;
	RiftDoc *doc;
	const Rule *rule;
	/* The root, and the nodes from there down to the one being visited. */
	const RiftNode *path[RIFT_MAX_DEPTH + 2];
} Run;

static Run *run_of(lua_State *lua)
{
	return rift_sandbox_of(lua)->host;
}

static RiftStr text_field(lua_State *lua, const char *name, const char *otherwise)
{
	int type = lua_getfield(lua, 1, name);
	if (type != LUA_TSTRING && (type != LUA_TNIL || !otherwise))
		luaL_error(lua, "a rule's `%s` must be text", name);
	RiftStr text = type == LUA_TNIL ? rift_str(otherwise) : rift_lua_string(lua, -1);
	rift_sandbox_charge_memory(lua, text.size);
	return rift_str_copy(run_of(lua)->arena, text);
}

static Rule read_rule(lua_State *lua)
{
	Rule rule = {.code = text_field(lua, "code", NULL), .level = RIFT_ERROR};
	rule.on = text_field(lua, "on", "");
	if (rule.code.size == 0 || strspn(rule.code.data, "abcdefghijklmnopqrstuvwxyz0123456789-") != rule.code.size)
		luaL_error(lua, "a rule's `code` is made of small letters, digits and `-`");
	if (rift_rule_find(rule.code) != RIFT_DIAG_COUNT)
		luaL_error(lua, "`%s` is one of riftmod's own codes", rule.code.data);
	RiftStr level = text_field(lua, "level", "warning");
	for (; !rift_str_is(level, rift_severity_name(rule.level)); rule.level--)
		if (rule.level == RIFT_NOTE)
			luaL_error(lua, "a rule's `level` is `error`, `warning` or `note`");
	return rule;
}

/* Its upvalue is the list of `check` functions. */
static int script_rule(lua_State *lua)
{
	Run *run = run_of(lua);
	luaL_checktype(lua, 1, LUA_TTABLE);
	if (run->script->rules.count == MAX_RULES && !run->doc)
		return luaL_error(lua, "a script can have only %d rules", MAX_RULES);
	Rule rule = run->doc ? (Rule){0} : read_rule(lua);
	if (lua_getfield(lua, 1, "check") != LUA_TFUNCTION)
		return luaL_error(lua, "a rule's `check` must be a function");
	lua_rawseti(lua, lua_upvalueindex(1), (lua_Integer)lua_rawlen(lua, lua_upvalueindex(1)) + 1);
	if (!run->doc)
		RIFT_PUSH(run->arena, &run->script->rules, rule);
	return 0;
}

static int script_report(lua_State *lua)
{
	Run *run = run_of(lua);
	if (!run->rule)
		return luaL_error(lua, "`report` is for a rule's `check` function");
	const RiftNode *node = rift_lua_node(lua, 1);
	RiftStr message = rift_lua_string(lua, 2), help = lua_isnoneornil(lua, 3) ? (RiftStr){0} : rift_lua_string(lua, 3);
	rift_sandbox_charge_memory(lua, FINDING_SIZE + message.size + help.size);
	RiftPlace place = node->has_block ? rift_key_place(run->doc, node) : rift_value_place(run->doc, node);
	rift_report_copy(rift_sandbox_of(lua)->task, &(RiftDiagnostic){.code = RIFT_DIAG_SCRIPT_RULE,
	                                                               .custom_code = run->rule->code,
	                                                               .severity = run->rule->level,
	                                                               .place = place,
	                                                               .message = message,
	                                                               .help = help});
	return 0;
}

static bool applies(const Rule *rule, const RiftNode *node, size_t depth)
{
	return rift_str_equal(rule->on, node->key) && !node->is_damaged && (rule->on.size || depth == 0);
}

static bool applies_below(const Script *script, const RiftNode *node, size_t depth)
{
	for (size_t i = 0; i < script->rules.count; i++)
		if (applies(&script->rules.items[i], node, depth))
			return true;
	RIFT_EACH_CHILD (child, node)
		if (applies_below(script, child, depth + 1))
			return true;
	return false;
}

/* The list of `check` functions is at 1 on the stack. */
static void visit(lua_State *lua, Run *run, const RiftNode *node, size_t depth)
{
	run->path[depth] = node;
	for (size_t i = 0; i < run->script->rules.count; i++)
	{
		run->rule = &run->script->rules.items[i];
		if (!applies(run->rule, node, depth))
			continue;
		rift_sandbox_charge(lua, depth + 1);
		lua_rawgeti(lua, 1, (lua_Integer)i + 1);
		lua_pushnil(lua);
		for (size_t level = 0; level <= depth; level++)
			rift_lua_push_node(lua, run->path[level]);
		lua_call(lua, 1, 0);
	}
	RIFT_EACH_CHILD (child, node)
		visit(lua, run, child, depth + 1);
}

static int run_script(lua_State *lua)
{
	Run *run = run_of(lua);
	lua_newtable(lua);
	lua_insert(lua, 1);
	lua_pushvalue(lua, 1);
	lua_pushcclosure(lua, script_rule, 1);
	lua_setglobal(lua, "rule");
	lua_register(lua, "report", script_report);
	lua_call(lua, 0, 0);
	if (run->doc)
	{
		rift_lua_open_nodes(lua, run->doc);
		visit(lua, run, &run->doc->root, 0);
	}
	return 0;
}

static bool start_run(Run *run, size_t doc_size, RiftTask *task)
{
	RiftSource source = {.name = run->script->name, .text = run->script->text, .arena = run->arena};
	RiftSandbox sandbox = {
	    .script = &source, .task = task, .host = run, .max_steps = BASE_STEPS + (uint64_t)STEPS_PER_BYTE * doc_size};
	bool has_ended = rift_sandbox_run(&sandbox, run_script);
	if (sandbox.limit)
		run->script->is_stopped = true;
	return has_ended;
}

RiftScriptRules *rift_script_rules_new(RiftArena *arena)
{
	return rift_alloc_copy(arena, &(RiftScriptRules){.arena = arena}, 1, sizeof(RiftScriptRules));
}

void rift_script_rules_add(RiftScriptRules *rules, RiftStr name, RiftStr content, RiftTask *task)
{
	RiftSource source;
	if (!rift_source_open(&source, &(RiftEncoding){0}, rules->arena, name, content, task))
		return;
	Script *script = RIFT_NEW(rules->arena, Script, 1);
	script->name = rift_str_copy(rules->arena, name);
	script->text = rift_str_copy(rules->arena, source.text);
	if (!start_run(&(Run){.script = script, .arena = rules->arena}, 0, task))
		return;
	RIFT_PUSH(rules->arena, &rules->scripts, script);
	for (size_t i = 0; i < script->rules.count; i++)
		RIFT_PUSH(rules->arena, &rules->codes, script->rules.items[i].code);
}

RiftStrList rift_script_rules_codes(const RiftScriptRules *rules)
{
	return rules->codes;
}

void rift_script_rules_check(RiftScriptRules *rules, RiftDoc *doc, RiftTask *task)
{
	for (size_t i = 0; i < rules->scripts.count && !doc->is_unread; i++)
	{
		Script *script = rules->scripts.items[i];
		if (!script->is_stopped && applies_below(script, &doc->root, 0))
			start_run(&(Run){.script = script, .arena = doc->source.arena, .doc = doc}, doc->source.text.size, task);
	}
}
