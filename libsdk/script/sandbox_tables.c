/* Table functions that pay for each entry they touch, and whose order never depends on hashing or chance. */
#include "script/sandbox.h"

/* Whether the value at -2 goes before that at -1. */
typedef bool Precedes(lua_State *lua);

static void get_entry(lua_State *lua, int table, lua_Integer index)
{
	rift_sandbox_charge(lua, 1);
	lua_geti(lua, table, index);
}

static void copy_entry(lua_State *lua, int from, lua_Integer from_index, int to, lua_Integer to_index)
{
	get_entry(lua, from, from_index);
	lua_seti(lua, to, to_index);
}

/* A stable merge sort of the entries from `first` up to `end`, with the table at `spare` as room. */
static void sort_range(lua_State *lua, int list, int spare, lua_Integer first, lua_Integer end, Precedes *precedes)
{
	if (end - first < 2)
		return;
	lua_Integer middle = first + (end - first) / 2, left_count = middle - first, right = middle;
	sort_range(lua, list, spare, first, middle, precedes);
	sort_range(lua, list, spare, middle, end, precedes);
	for (lua_Integer i = 0; i < left_count; i++)
		copy_entry(lua, list, first + i, spare, i + 1);
	for (lua_Integer left = 1, to = first; left <= left_count; to++)
	{
		bool takes_right = right < end;
		if (takes_right)
		{
			lua_geti(lua, list, right);
			lua_geti(lua, spare, left);
			takes_right = precedes(lua);
			lua_pop(lua, 2);
		}
		copy_entry(lua, takes_right ? list : spare, takes_right ? right++ : left++, list, to);
	}
	/* Entries that were already in place pay too, so that the steps do not depend on the first order. */
	rift_sandbox_charge(lua, (uint64_t)(end - right));
}

static void sort_list(lua_State *lua, int list, lua_Integer count, Precedes *precedes)
{
	lua_newtable(lua);
	sort_range(lua, list, lua_gettop(lua), 1, count + 1, precedes);
	lua_pop(lua, 1);
}

/* Lua numbers its types in the order boolean, number, string. */
static bool key_precedes(lua_State *lua)
{
	int type = lua_type(lua, -2), other = lua_type(lua, -1);
	if (type >= LUA_TTABLE || other >= LUA_TTABLE)
		luaL_error(lua, "keys that are tables or functions have no fixed order: keep them in a list");
	if (type != other)
		return type < other;
	if (type == LUA_TSTRING)
		return rift_str_compare(rift_lua_string(lua, -2), rift_lua_string(lua, -1)) < 0;
	return type == LUA_TNUMBER ? lua_compare(lua, -2, -1, LUA_OPLT) : lua_toboolean(lua, -2) < lua_toboolean(lua, -1);
}

void rift_sandbox_push_keys(lua_State *lua, int table)
{
	table = lua_absindex(lua, table);
	lua_newtable(lua);
	int keys = lua_gettop(lua);
	lua_Integer count = 0;
	for (lua_pushnil(lua); lua_next(lua, table);)
	{
		lua_copy(lua, -2, -1);
		lua_rawseti(lua, keys, ++count);
	}
	sort_list(lua, keys, count, key_precedes);
}

/* Its upvalues are the table, the sorted keys and how many of them have been given. */
static int next_sorted(lua_State *lua)
{
	for (lua_Integer at = lua_tointeger(lua, lua_upvalueindex(3)) + 1;; at++)
	{
		lua_settop(lua, 0);
		get_entry(lua, lua_upvalueindex(2), at);
		lua_pushvalue(lua, 1);
		if (lua_isnil(lua, 1) || lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL)
		{
			lua_pushinteger(lua, at);
			lua_replace(lua, lua_upvalueindex(3));
			return 2;
		}
	}
}

static int script_pairs(lua_State *lua)
{
	luaL_checkany(lua, 1);
	lua_settop(lua, 1);
	if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL)
	{
		lua_insert(lua, 1);
		lua_call(lua, 1, 3);
		return 3;
	}
	luaL_checktype(lua, 1, LUA_TTABLE);
	rift_sandbox_push_keys(lua, 1);
	lua_pushinteger(lua, 0);
	lua_pushcclosure(lua, next_sorted, 3);
	return 1;
}

static bool precedes_at(lua_State *lua, int a, int b)
{
	lua_pushvalue(lua, a);
	lua_pushvalue(lua, b);
	bool precedes = key_precedes(lua);
	lua_pop(lua, 2);
	return precedes;
}

/* The least key after the given one. */
static int script_next(lua_State *lua)
{
	enum
	{
		TABLE = 1,
		GIVEN,
		LEAST,
		KEY
	};
	luaL_checktype(lua, TABLE, LUA_TTABLE);
	lua_settop(lua, GIVEN);
	for (lua_settop(lua, KEY); lua_next(lua, TABLE); lua_settop(lua, KEY))
	{
		rift_sandbox_charge(lua, 1);
		if ((lua_isnil(lua, GIVEN) || precedes_at(lua, GIVEN, KEY)) &&
		    (lua_isnil(lua, LEAST) || precedes_at(lua, KEY, LEAST)))
			lua_copy(lua, KEY, LEAST);
	}
	lua_pushvalue(lua, LEAST);
	lua_rawget(lua, TABLE);
	return 2;
}

static lua_Integer list_length(lua_State *lua)
{
	luaL_checktype(lua, 1, LUA_TTABLE);
	lua_Integer length = luaL_len(lua, 1);
	luaL_argcheck(lua, length >= 0 && length < INT32_MAX, 1, "the list's length is out of range");
	return length;
}

static bool value_precedes(lua_State *lua)
{
	if (lua_isnil(lua, 2))
		return lua_compare(lua, -2, -1, LUA_OPLT);
	lua_pushvalue(lua, 2);
	lua_pushvalue(lua, -3);
	lua_pushvalue(lua, -3);
	lua_call(lua, 2, 1);
	bool precedes = lua_toboolean(lua, -1);
	lua_pop(lua, 1);
	return precedes;
}

/* Lua's own takes its pivots from the clock, which shuffles equal entries. */
static int script_sort(lua_State *lua)
{
	lua_settop(lua, 2);
	sort_list(lua, 1, list_length(lua), value_precedes);
	return 0;
}

static int script_insert(lua_State *lua)
{
	lua_Integer end = list_length(lua) + 1, at = lua_gettop(lua) == 3 ? luaL_checkinteger(lua, 2) : end;
	luaL_argcheck(lua, lua_gettop(lua) == 2 || lua_gettop(lua) == 3, 2, "two or three arguments expected");
	luaL_argcheck(lua, at >= 1 && at <= end, 2, "position out of bounds");
	for (; end > at; end--)
		copy_entry(lua, 1, end - 1, 1, end);
	lua_seti(lua, 1, at);
	return 0;
}

static int script_remove(lua_State *lua)
{
	lua_Integer length = list_length(lua), at = luaL_optinteger(lua, 2, length);
	luaL_argcheck(lua, at == length || (at >= 1 && at <= length + 1), 2, "position out of bounds");
	lua_geti(lua, 1, at);
	for (; at < length; at++)
		copy_entry(lua, 1, at + 1, 1, at);
	lua_pushnil(lua);
	lua_seti(lua, 1, at);
	return 1;
}

static lua_Integer index_argument(lua_State *lua, int argument, lua_Integer otherwise)
{
	lua_Integer index = luaL_optinteger(lua, argument, otherwise);
	luaL_argcheck(lua, index > INT32_MIN && index < INT32_MAX, argument, "position out of bounds");
	return index;
}

static int script_move(lua_State *lua)
{
	lua_Integer first = index_argument(lua, 2, INT32_MAX), count = index_argument(lua, 3, INT32_MAX) - first + 1;
	lua_Integer to = index_argument(lua, 4, INT32_MAX);
	int target = lua_isnoneornil(lua, 5) ? 1 : 5;
	for (lua_Integer done = 0; done < count; done++)
	{
		lua_Integer i = to > first ? count - 1 - done : done;
		copy_entry(lua, 1, first + i, target, to + i);
	}
	lua_pushvalue(lua, target);
	return 1;
}

static int script_concat(lua_State *lua)
{
	lua_Integer first = index_argument(lua, 3, 1), last = index_argument(lua, 4, list_length(lua));
	RiftStr separator = lua_isnoneornil(lua, 2) ? RIFT_STR("") : rift_lua_string(lua, 2);
	luaL_Buffer text;
	luaL_buffinit(lua, &text);
	for (lua_Integer i = first; i <= last; i++)
	{
		get_entry(lua, 1, i);
		if (!lua_isstring(lua, -1))
			return luaL_error(lua, "entry %I of the list to join is neither text nor a number", i);
		luaL_addvalue(&text);
		luaL_addlstring(&text, separator.data, i < last ? separator.size : 0);
	}
	luaL_pushresult(&text);
	return 1;
}

static int script_unpack(lua_State *lua)
{
	lua_Integer first = index_argument(lua, 2, 1), last = index_argument(lua, 3, list_length(lua));
	int count = (int)RIFT_MAX(RIFT_MIN(last - first + 1, INT32_MAX), 0);
	luaL_checkstack(lua, count, "too many results to unpack");
	for (int i = 0; i < count; i++)
		get_entry(lua, 1, first + i);
	return count;
}

void rift_sandbox_replace_tables(lua_State *lua)
{
	static const luaL_Reg functions[] = {
	    {"concat", script_concat}, {"insert", script_insert}, {"move", script_move}, {"remove", script_remove},
	    {"sort", script_sort},     {"unpack", script_unpack}, {NULL, NULL}};
	lua_register(lua, "pairs", script_pairs);
	lua_register(lua, "next", script_next);
	lua_getglobal(lua, "table");
	luaL_setfuncs(lua, functions, 0);
	lua_pop(lua, 1);
}
