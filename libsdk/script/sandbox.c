#include "script/sandbox.h"

#include "base/os.h"

#include <lualib.h>
#include <stdlib.h>

#define CHUNK_NAME "script"

enum
{
	STEPS_PER_HOOK = 100,
	STEPS_PER_CLOCK_CHECK = 200,
	/* Steps decide, so that every machine agrees. The clock only stops work that is far dearer than its steps. */
	STEPS_PER_SECOND = 10000000,
	SPARE_SECONDS = 3,
	/* Lua's own bytes in a string's allocation. */
	STRING_OVERHEAD = 64
};

static const char too_long[] = "the script runs too long", too_large[] = "the script needs too much memory";

static void *allocate(void *context, void *block, size_t old_size, size_t size)
{
	RiftSandbox *sandbox = context;
	/* For a new block, Lua passes the kind of object in place of the old size. */
	bool is_long_string = !block && old_size == LUA_TSTRING && size > RIFT_SCRIPT_MAX_STRING + STRING_OVERHEAD;
	size_t others = sandbox->memory - (block ? old_size : 0);
	if (is_long_string || size > RIFT_SCRIPT_MAX_MEMORY - others)
		return NULL;
	void *moved = NULL;
	if (size == 0)
		free(block);
	else if (moved = realloc(block, size), !moved)
		return NULL;
	sandbox->memory = others + size;
	return moved;
}

void rift_sandbox_charge(lua_State *lua, uint64_t steps)
{
	RiftSandbox *sandbox = rift_sandbox_of(lua);
	sandbox->steps += RIFT_MIN(steps, sandbox->max_steps);
	if (sandbox->steps >= sandbox->next_clock_check)
	{
		sandbox->next_clock_check = sandbox->steps + STEPS_PER_CLOCK_CHECK;
		double deadline = sandbox->start + SPARE_SECONDS + (double)sandbox->steps / STEPS_PER_SECOND;
		if (!sandbox->limit && (sandbox->steps >= sandbox->max_steps || rift_os_seconds() > deadline))
			sandbox->limit = too_long;
	}
	if (sandbox->limit)
		luaL_error(lua, "%s", sandbox->limit);
}

void rift_sandbox_charge_memory(lua_State *lua, size_t size)
{
	RiftSandbox *sandbox = rift_sandbox_of(lua);
	if (size > RIFT_SCRIPT_MAX_MEMORY - sandbox->memory)
		sandbox->limit = too_large;
	else
		sandbox->memory += size;
	rift_sandbox_charge(lua, 1);
}

static void on_instructions(lua_State *lua, lua_Debug *event)
{
	(void)event;
	rift_sandbox_charge(lua, STEPS_PER_HOOK);
}

int rift_sandbox_line(lua_State *lua)
{
	lua_Debug frame;
	for (int level = 0; lua_getstack(lua, level, &frame); level++)
		if (lua_getinfo(lua, "l", &frame) && frame.currentline > 0)
			return frame.currentline;
	return 0;
}

RiftSpan rift_script_line_span(const RiftSource *script, int line)
{
	RiftStr rest = script->text, text = {rest.data, 0};
	while (line > 0 && rift_str_split(&rest, '\n', &text))
		line--;
	text = rift_str_trim(text);
	return (RiftSpan){text.size ? (uint32_t)(text.data - script->text.data) : 0, (uint32_t)text.size};
}

/* Calls the function at 1. A limit passes through, so that a loop of protected calls ends too. */
static bool call_protected(lua_State *lua)
{
	int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
	if (status == LUA_ERRMEM)
		rift_sandbox_of(lua)->limit = too_large;
	rift_sandbox_charge(lua, 1);
	luaL_checkstack(lua, 2, NULL);
	lua_pushboolean(lua, status == LUA_OK);
	lua_insert(lua, 1);
	return status == LUA_OK;
}

static int script_pcall(lua_State *lua)
{
	luaL_checkany(lua, 1);
	call_protected(lua);
	return lua_gettop(lua);
}

static int pcall_with_handler(lua_State *lua)
{
	if (!call_protected(lua))
	{
		lua_pushvalue(lua, lua_upvalueindex(1));
		lua_insert(lua, 2);
		lua_call(lua, 1, 1);
	}
	return lua_gettop(lua);
}

/* The handler runs after the unwinding: Lua's own `xpcall` may run it with the hook turned off. */
static int script_xpcall(lua_State *lua)
{
	luaL_checktype(lua, 2, LUA_TFUNCTION);
	lua_pushvalue(lua, 2);
	lua_remove(lua, 2);
	lua_pushcclosure(lua, pcall_with_handler, 1);
	lua_insert(lua, 1);
	lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
	return lua_gettop(lua);
}

static int open_libraries(lua_State *lua)
{
	static const luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},
	                                     {LUA_STRLIBNAME, luaopen_string},
	                                     {LUA_TABLIBNAME, luaopen_table},
	                                     {LUA_MATHLIBNAME, luaopen_math},
	                                     {LUA_UTF8LIBNAME, luaopen_utf8}};
	for (size_t i = 0; i < RIFT_COUNT(libraries); i++)
		luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
	lua_register(lua, "pcall", script_pcall);
	lua_register(lua, "xpcall", script_xpcall);
	rift_sandbox_replace_basics(lua);
	rift_sandbox_replace_tables(lua);
	rift_sandbox_replace_patterns(lua);
	/* Lua names a function in an error by searching these tables, in an order that differs between runs. */
	lua_newtable(lua);
	lua_setfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
	return 0;
}

static int note_fault_line(lua_State *lua)
{
	rift_sandbox_of(lua)->fault_line = rift_sandbox_line(lua);
	return 1;
}

/* Moves the `script:12:` that starts most messages into `line`. */
static RiftStr fault_message(lua_State *lua, int *line)
{
	if (lua_type(lua, -1) != LUA_TSTRING)
		return RIFT_STR("the script raised an error that is not text");
	RiftStr message = rift_lua_string(lua, -1), prefix = RIFT_STR(CHUNK_NAME ":");
	if (!rift_str_starts_with(message, prefix))
		return message;
	RiftStr rest = rift_str_slice(message, prefix.size, message.size), digits;
	int64_t number;
	if (!rift_str_split(&rest, ':', &digits) || !rift_parse_integer(digits, &number))
		return message;
	*line = (int)RIFT_MAX(RIFT_MIN(number, INT32_MAX), 0);
	return rift_str_trim(rest);
}

static void report_fault(RiftSandbox *sandbox, lua_State *lua, int status)
{
	if (status == LUA_ERRMEM)
		sandbox->limit = too_large;
	const char *limit = sandbox->limit;
	int line = sandbox->fault_line;
	RiftStr message = limit ? rift_str(limit) : fault_message(lua, &line);
	/* Where the clock stops a script is chance, so a limit is reported on the script as a whole. */
	RiftPlace place = limit ? (RiftPlace){.file = sandbox->script->name}
	                        : rift_source_place(sandbox->script, rift_script_line_span(sandbox->script, line));
	RiftDiagCode code = limit                     ? RIFT_DIAG_OVER_LIMIT
	                    : status == LUA_ERRSYNTAX ? RIFT_DIAG_LUA_SYNTAX
	                                              : RIFT_DIAG_SCRIPT_FAILED;
	RiftDiagnostic *fault = rift_report(sandbox->task, code, place, "%.*s", RIFT_STR_ARG(message));
	if (limit == too_long)
		rift_help(sandbox->task, fault, "look for a loop that never ends, or a pattern that backtracks");
	else if (limit)
		rift_help(sandbox->task, fault, "a script may hold %d MiB, and %d MiB in one string",
		          (int)(RIFT_SCRIPT_MAX_MEMORY >> 20), (int)(RIFT_SCRIPT_MAX_STRING >> 20));
}

static int run_in(lua_State *lua, RiftStr text, lua_CFunction work)
{
	lua_pushcfunction(lua, open_libraries);
	int status = text.size > RIFT_SCRIPT_MAX_STRING ? LUA_ERRMEM : lua_pcall(lua, 0, 0, 0);
	lua_pushcfunction(lua, note_fault_line);
	lua_pushcfunction(lua, work);
	if (status == LUA_OK)
		status = luaL_loadbufferx(lua, text.data, text.size, "=" CHUNK_NAME, "t");
	lua_sethook(lua, on_instructions, LUA_MASKCOUNT, STEPS_PER_HOOK);
	if (status == LUA_OK)
		status = lua_pcall(lua, 1, 0, 1);
	if (status != LUA_OK)
		return status;
	lua_pushcfunction(lua, rift_sandbox_check_metatables);
	return lua_pcall(lua, 0, 0, 1);
}

bool rift_sandbox_run(RiftSandbox *sandbox, lua_CFunction work)
{
	sandbox->start = rift_os_seconds();
	lua_State *lua = lua_newstate(allocate, sandbox);
	if (!lua)
		rift_out_of_memory();
	*(RiftSandbox **)lua_getextraspace(lua) = sandbox;
	int status = run_in(lua, sandbox->script->text, work);
	if (status != LUA_OK)
		report_fault(sandbox, lua, status);
	lua_close(lua);
	return status == LUA_OK;
}
