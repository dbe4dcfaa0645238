#include "script/lua_nodes.h"

#define TYPE_NAME "node"

void rift_lua_push_node(lua_State *lua, const RiftNode *node)
{
	*(const RiftNode **)lua_newuserdatauv(lua, sizeof(const RiftNode *), 1) = node;
	luaL_setmetatable(lua, TYPE_NAME);
	lua_insert(lua, -2);
	lua_setiuservalue(lua, -2, 1);
}

const RiftNode *rift_lua_node(lua_State *lua, int index)
{
	return *(const RiftNode **)luaL_checkudata(lua, index, TYPE_NAME);
}

static void push_str(lua_State *lua, RiftStr text)
{
	lua_pushlstring(lua, text.data, text.size);
}

static void push_child(lua_State *lua, const RiftNode *child)
{
	lua_pushvalue(lua, 1);
	rift_lua_push_node(lua, child);
}

/* From `node` on, the first with the key that is the second argument. With none, any. */
static const RiftNode *find_named(lua_State *lua, const RiftNode *node)
{
	for (; node; node = node->next)
	{
		rift_sandbox_charge(lua, 1);
		if (lua_isnil(lua, 2) || rift_str_equal(node->key, rift_lua_string(lua, 2)))
			break;
	}
	return node;
}

static const RiftNode *first_named(lua_State *lua)
{
	lua_settop(lua, 2);
	return find_named(lua, rift_lua_node(lua, 1)->child);
}

static int node_child(lua_State *lua)
{
	const RiftNode *child = first_named(lua);
	if (child)
		push_child(lua, child);
	else
		lua_pushnil(lua);
	return 1;
}

static int node_children(lua_State *lua)
{
	const RiftNode *child = first_named(lua);
	lua_newtable(lua);
	for (lua_Integer count = 1; child; child = find_named(lua, child->next))
	{
		push_child(lua, child);
		lua_rawseti(lua, -2, count++);
	}
	return 1;
}

static int node_get(lua_State *lua)
{
	const RiftNode *child = first_named(lua);
	if (child)
		push_str(lua, child->value);
	else
		lua_pushnil(lua);
	return 1;
}

/* Its upvalues are the methods and the document. */
static int node_field(lua_State *lua)
{
	const RiftNode *node = rift_lua_node(lua, 1);
	RiftDoc *doc = lua_touserdata(lua, lua_upvalueindex(2));
	RiftStr name = rift_lua_string(lua, 2);
	if (rift_str_is(name, "key"))
		push_str(lua, node->key);
	else if (rift_str_is(name, "value"))
		push_str(lua, node->value);
	else if (rift_str_is(name, "file"))
		push_str(lua, doc->source.name);
	else if (rift_str_is(name, "line"))
		lua_pushinteger(lua, rift_key_place(doc, node).line);
	else if (rift_str_is(name, "parent"))
		lua_getiuservalue(lua, 1, 1);
	else if (lua_getfield(lua, lua_upvalueindex(1), name.data) == LUA_TNIL)
		return luaL_error(lua, "a node has no `%s`; read a field with `node:get(\"%s\")`", name.data, name.data);
	return 1;
}

static int node_equal(lua_State *lua)
{
	lua_pushboolean(lua, rift_lua_node(lua, 1) == rift_lua_node(lua, 2));
	return 1;
}

void rift_lua_open_nodes(lua_State *lua, RiftDoc *doc)
{
	static const luaL_Reg methods[] = {
	    {"child", node_child}, {"children", node_children}, {"get", node_get}, {NULL, NULL}};
	luaL_newmetatable(lua, TYPE_NAME);
	lua_newtable(lua);
	luaL_setfuncs(lua, methods, 0);
	lua_pushlightuserdata(lua, doc);
	lua_pushcclosure(lua, node_field, 2);
	lua_setfield(lua, -2, "__index");
	lua_pushcfunction(lua, node_equal);
	lua_setfield(lua, -2, "__eq");
	/* A script that reached the metatable could give it a finalizer. */
	lua_pushboolean(lua, false);
	lua_setfield(lua, -2, "__metatable");
	lua_pop(lua, 1);
}
