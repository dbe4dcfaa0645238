/*
 * Lua 5.4 for scripts from strangers. A script reaches no file, system call or bytecode, cannot outlast its limits,
 * and gives the same result on every run.
 */
#ifndef RIFT_SCRIPT_SANDBOX_H
#define RIFT_SCRIPT_SANDBOX_H

#include "base/task.h"

#include <lauxlib.h>
#include <lua.h>

#define RIFT_SCRIPT_MAX_MEMORY ((size_t)256 << 20)
/* Also of a script's text. It bounds what one instruction, such as a comparison, can cost. */
#define RIFT_SCRIPT_MAX_STRING ((size_t)4 << 20)

typedef struct RiftSandbox
{
	RiftSource *script;
	RiftTask *task;
	/* For the functions that the caller adds. */
	void *host;
	/* A step is an instruction, or a like amount of work in a library function. */
	uint64_t max_steps;

	/* The rest is the sandbox's own. */
	uint64_t steps, next_clock_check;
	double start;
	size_t memory;
	/* The limit that was met, which no `pcall` can catch. */
	const char *limit;
	int fault_line, print_count;
} RiftSandbox;

/* Calls `work` in a fresh state, with the compiled script as its argument. False after reporting. */
bool rift_sandbox_run(RiftSandbox *sandbox, lua_CFunction work);

static inline RiftSandbox *rift_sandbox_of(lua_State *lua)
{
	return *(RiftSandbox **)lua_getextraspace(lua);
}

/* These two raise an error once a limit is met. The second is for memory that the script fills outside Lua. */
void rift_sandbox_charge(lua_State *lua, uint64_t steps);
void rift_sandbox_charge_memory(lua_State *lua, size_t size);
/* The script's line that is running, and the span of a line's text. */
int rift_sandbox_line(lua_State *lua);
RiftSpan rift_script_line_span(const RiftSource *script, int line);

/* Pushes a list of the table's keys: booleans, then numbers, then strings, each kind in rising order. */
void rift_sandbox_push_keys(lua_State *lua, int table);
/* Pushes and gives what `tostring` would, which never holds an address. */
RiftStr rift_sandbox_push_text(lua_State *lua, int index);

static inline RiftStr rift_lua_string(lua_State *lua, int index)
{
	RiftStr text;
	text.data = luaL_checklstring(lua, index, &text.size);
	return text;
}

/* For sandbox.c: each replaces functions in a library that is already open. */
void rift_sandbox_replace_basics(lua_State *lua);
void rift_sandbox_replace_tables(lua_State *lua);
void rift_sandbox_replace_patterns(lua_State *lua);
/* Raises an error if a metatable has gained what `setmetatable` would have refused. */
int rift_sandbox_check_metatables(lua_State *lua);

#endif
