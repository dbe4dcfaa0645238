#include "script/generate.h"

#include "base/buffer.h"
#include "script/sandbox.h"

#include <math.h>

#define MAX_STEPS 100000000

typedef struct Generator
{
	RiftDoc *doc;
	RiftArena *arena;
	RiftBlockBuilder top;
	/* Of the `emit` that is running, or ran last. */
	int line;
	RiftSpan span;
} Generator;

/* Where a value goes. With no key, it must be a table of keys of its own. */
typedef struct Target
{
	RiftNode *parent;
	RiftBlockBuilder *block;
	const RiftStr *key;
	int depth;
} Target;

/* These take the value at the top of Lua's stack, and leave it there. */
static void add_value(lua_State *lua, Target target);

static Generator *generator_of(lua_State *lua)
{
	return rift_sandbox_of(lua)->host;
}

/* A float has Lua's 14 digits, which hide the last bits in which the systems' math libraries differ. */
static RiftStr take_text(lua_State *lua, int index)
{
	int type = lua_type(lua, index);
	if (type >= LUA_TTABLE)
		luaL_error(lua, "a %s cannot stand for a key or a value", lua_typename(lua, type));
	if (type == LUA_TNUMBER && !isfinite(lua_tonumber(lua, index)))
		luaL_error(lua, "a number is infinite or undefined, as after dividing by zero");
	RiftStr text = rift_sandbox_push_text(lua, index);
	if (type == LUA_TNUMBER && rift_str_ends_with(text, RIFT_STR(".0")))
		text.size -= 2;
	rift_sandbox_charge_memory(lua, text.size + 1);
	text = rift_str_copy(generator_of(lua)->arena, text);
	lua_pop(lua, 1);
	return text;
}

static RiftNode *add_node(lua_State *lua, Target target)
{
	Generator *generator = generator_of(lua);
	rift_sandbox_charge_memory(lua, sizeof(RiftNode));
	RiftNode *node = rift_node_new(generator->arena, *target.key, (RiftStr){0});
	node->key_span = node->value_span = generator->span;
	node->end = generator->span.offset + generator->span.length;
	return rift_block_add(target.block, node);
}

static void set_value(lua_State *lua, RiftNode *node)
{
	node->value = take_text(lua, -1);
	node->value_count = 1;
}

static bool holds_only_numbers(lua_State *lua, lua_Integer count)
{
	bool are_numbers = true;
	for (lua_Integer i = 1; are_numbers && i <= count; i++, lua_pop(lua, 1))
		are_numbers = lua_rawgeti(lua, -1, i) == LUA_TNUMBER;
	return are_numbers;
}

static void add_vector(lua_State *lua, Target target, lua_Integer count)
{
	RiftBuffer joined = {.arena = generator_of(lua)->arena};
	for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1))
	{
		lua_rawgeti(lua, -1, i);
		rift_append(&joined, i > 1 ? " " : "");
		rift_append_str(&joined, take_text(lua, -1));
	}
	rift_sandbox_charge_memory(lua, joined.capacity + 32 * (size_t)count);
	RiftNode *node = add_node(lua, target);
	node->value = rift_buffer_text(&joined);
	node->value_count = (uint8_t)RIFT_MIN(count, UINT8_MAX);
}

static void add_list(lua_State *lua, Target target, lua_Integer count)
{
	if (target.key && holds_only_numbers(lua, count))
		add_vector(lua, target, count);
	else
		for (lua_Integer i = 1; i <= count; i++, lua_pop(lua, 1))
		{
			lua_rawgeti(lua, -1, i);
			add_value(lua, target);
		}
}

/* The table's sorted keys are above it on the stack. */
static void add_members(lua_State *lua, Target target)
{
	RiftNode *node = target.key ? add_node(lua, target) : target.parent;
	RiftBlockBuilder own = {&node->child};
	node->has_block = true;
	for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i++, lua_pop(lua, 1))
	{
		if (lua_type(lua, -1) != LUA_TSTRING)
			luaL_error(lua, "a table holds either names or a list with no gaps; write a number as a key in quotes");
		RiftStr key = take_text(lua, -1);
		lua_rawget(lua, -3);
		if (rift_str_is(key, "$value"))
			set_value(lua, node);
		else
			add_value(lua, (Target){node, target.key ? &own : target.block, &key, target.depth});
	}
	lua_pop(lua, 1);
}

static bool is_list(lua_State *lua, lua_Integer key_count)
{
	bool are_in_order = key_count > 0;
	for (lua_Integer i = 1; are_in_order && i <= key_count; i++, lua_pop(lua, 1))
		are_in_order = lua_rawgeti(lua, -1, i) == LUA_TNUMBER && lua_tointeger(lua, -1) == i;
	return are_in_order;
}

static void add_table(lua_State *lua, Target target)
{
	if (++target.depth > RIFT_MAX_DEPTH)
		luaL_error(lua, "tables are nested more than %d deep, or one holds itself", RIFT_MAX_DEPTH);
	luaL_checkstack(lua, LUA_MINSTACK, NULL);
	rift_sandbox_push_keys(lua, -1);
	lua_Integer count = (lua_Integer)lua_rawlen(lua, -1);
	bool has_names = !is_list(lua, count);
	if (has_names)
		add_members(lua, target);
	lua_pop(lua, 1);
	if (!has_names)
		add_list(lua, target, count);
}

static void add_value(lua_State *lua, Target target)
{
	rift_sandbox_charge(lua, 1);
	if (lua_istable(lua, -1))
		add_table(lua, target);
	else if (target.key)
		set_value(lua, add_node(lua, target));
	else
		luaL_error(lua, "a definition is a table, such as `{ Item = { ... } }`");
}

static int emit(lua_State *lua)
{
	Generator *generator = generator_of(lua);
	int line = rift_sandbox_line(lua);
	if (line != generator->line)
	{
		generator->line = line;
		generator->span = rift_script_line_span(&generator->doc->source, line);
		rift_sandbox_charge(lua, generator->span.offset / 256);
	}
	lua_settop(lua, 1);
	add_value(lua, (Target){&generator->doc->root, &generator->top, NULL, 0});
	return 0;
}

static int generate(lua_State *lua)
{
	lua_register(lua, "emit", emit);
	lua_call(lua, 0, 1);
	return lua_isnil(lua, 1) ? 0 : emit(lua);
}

RiftDoc *rift_script_generate(RiftArena *arena, RiftStr name, RiftStr content, RiftTask *task)
{
	RiftDoc *doc = RIFT_NEW(arena, RiftDoc, 1);
	Generator generator = {.doc = doc, .arena = arena, .top = rift_block_builder(&doc->root)};
	RiftSandbox sandbox = {.script = &doc->source, .task = task, .host = &generator, .max_steps = MAX_STEPS};
	if (rift_source_open(&doc->source, &doc->encoding, arena, name, content, task) &&
	    !rift_report_not_utf8(&doc->source, (RiftSpan){0, (uint32_t)doc->source.text.size}, task) &&
	    rift_sandbox_run(&sandbox, generate))
		return doc;
	doc->root.child = NULL;
	doc->has_errors = doc->is_unread = true;
	return doc;
}
