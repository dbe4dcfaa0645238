/* The standard functions that reach outside, show addresses, or run code where no limit holds. */
#include "script/sandbox.h"

#define MAX_PRINTS 100
/* In the registry: the metatables in use, as weak keys. */
#define METATABLES "riftmod.metatables"

RiftStr rift_sandbox_push_text(lua_State *lua, int index)
{
	index = lua_absindex(lua, index);
	bool has_address = lua_type(lua, index) >= LUA_TTABLE;
	if (has_address && luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL)
	{
		lua_pop(lua, 1);
		has_address = false;
	}
	if (has_address)
		lua_pushstring(lua, luaL_typename(lua, index));
	else
		luaL_tolstring(lua, index, NULL);
	return rift_lua_string(lua, -1);
}

static int script_tostring(lua_State *lua)
{
	luaL_checkany(lua, 1);
	rift_sandbox_push_text(lua, 1);
	return 1;
}

static int script_print(lua_State *lua)
{
	RiftSandbox *sandbox = rift_sandbox_of(lua);
	if (sandbox->print_count == MAX_PRINTS)
		return 0;
	sandbox->print_count++;
	int count = lua_gettop(lua);
	lua_pushliteral(lua, "");
	for (int i = 1; i <= count; i++)
	{
		lua_pushstring(lua, i > 1 ? " " : "");
		rift_sandbox_push_text(lua, i);
		lua_concat(lua, 3);
	}
	RiftPlace place =
	    rift_source_place(sandbox->script, rift_script_line_span(sandbox->script, rift_sandbox_line(lua)));
	rift_report(sandbox->task, RIFT_DIAG_SCRIPT_PRINT, place, "%.1000s", lua_tostring(lua, -1));
	return 0;
}

/* For an original with no upvalues. It runs in the wrapper's frame, so that its errors have the script's line. */
static int call_original(lua_State *lua)
{
	return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/* Finalizers run with the hook turned off, and weak tables would show when the collector ran. */
static void check_metatable(lua_State *lua, int table)
{
	static const char *const refused[] = {"__gc", "__mode"};
	for (size_t i = 0; i < RIFT_COUNT(refused); i++)
	{
		lua_pushstring(lua, refused[i]);
		if (lua_rawget(lua, table) != LUA_TNIL)
			luaL_error(lua, "a metatable cannot have `%s` here", refused[i]);
		lua_pop(lua, 1);
	}
}

int rift_sandbox_check_metatables(lua_State *lua)
{
	lua_getfield(lua, LUA_REGISTRYINDEX, METATABLES);
	for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1))
		check_metatable(lua, 2);
	return 0;
}

static void start_metatable_set(lua_State *lua)
{
	lua_newtable(lua);
	lua_newtable(lua);
	lua_pushliteral(lua, "k");
	lua_setfield(lua, -2, "__mode");
	lua_setmetatable(lua, -2);
	lua_setfield(lua, LUA_REGISTRYINDEX, METATABLES);
}

static int script_setmetatable(lua_State *lua)
{
	if (lua_istable(lua, 2))
	{
		check_metatable(lua, 2);
		lua_getfield(lua, LUA_REGISTRYINDEX, METATABLES);
		lua_pushvalue(lua, 2);
		lua_pushboolean(lua, true);
		lua_rawset(lua, -3);
		lua_pop(lua, 1);
	}
	return call_original(lua);
}

static int script_format(lua_State *lua)
{
	RiftStr format = rift_lua_string(lua, 1);
	for (size_t at = 0; at < format.size; at++)
		if (format.data[at] == '%')
		{
			at += 1 + strspn(format.data + at + 1, "-+ #.0123456789");
			if (format.data[at] == 'p')
				return luaL_error(lua, "`%%p` would differ between runs");
		}
	for (int i = lua_gettop(lua); i > 1; i--)
		if (lua_type(lua, i) >= LUA_TTABLE)
		{
			rift_sandbox_push_text(lua, i);
			lua_replace(lua, i);
		}
	rift_sandbox_charge(lua, format.size);
	return call_original(lua);
}

/* Repeating nothing takes time and no memory. */
static int script_rep(lua_State *lua)
{
	lua_Integer count = luaL_checkinteger(lua, 2);
	rift_sandbox_charge(lua, count > 0 ? (uint64_t)count : 0);
	return call_original(lua);
}

static int script_randomseed(lua_State *lua)
{
	if (lua_isnone(lua, 1))
		lua_pushinteger(lua, 0);
	lua_pushvalue(lua, lua_upvalueindex(1));
	lua_insert(lua, 1);
	lua_call(lua, lua_gettop(lua) - 1, 0);
	return 0;
}

static void wrap(lua_State *lua, const char *library, const char *name, lua_CFunction wrapper)
{
	lua_getglobal(lua, library);
	lua_getfield(lua, -1, name);
	lua_pushcclosure(lua, wrapper, 1);
	lua_setfield(lua, -2, name);
	lua_pop(lua, 1);
}

static void withdraw(lua_State *lua, const char *library, const char *name)
{
	lua_getglobal(lua, library);
	lua_pushnil(lua);
	lua_setfield(lua, -2, name);
	lua_pop(lua, 1);
}

void rift_sandbox_replace_basics(lua_State *lua)
{
	static const char *const withdrawn[][2] = {{"_G", "collectgarbage"}, {"_G", "dofile"},       {"_G", "load"},
	                                           {"_G", "loadfile"},       {"_G", "warn"},         {"string", "dump"},
	                                           {"string", "pack"},       {"string", "packsize"}, {"string", "unpack"}};
	for (size_t i = 0; i < RIFT_COUNT(withdrawn); i++)
		withdraw(lua, withdrawn[i][0], withdrawn[i][1]);
	lua_register(lua, "tostring", script_tostring);
	lua_register(lua, "print", script_print);
	start_metatable_set(lua);
	wrap(lua, "_G", "setmetatable", script_setmetatable);
	wrap(lua, "string", "format", script_format);
	wrap(lua, "string", "rep", script_rep);
	wrap(lua, "math", "randomseed", script_randomseed);
	lua_getglobal(lua, "math");
	lua_getfield(lua, -1, "randomseed");
	lua_call(lua, 0, 0);
	lua_pop(lua, 1);
}
