/* A document's nodes as a rule in Lua sees them. They cannot be changed. */
#ifndef RIFT_SCRIPT_LUA_NODES_H
#define RIFT_SCRIPT_LUA_NODES_H

#include "doc/doc.h"
#include "script/sandbox.h"

void rift_lua_open_nodes(lua_State *lua, RiftDoc *doc);
/* Replaces the node's parent, or the nil, at the top of the stack. */
void rift_lua_push_node(lua_State *lua, const RiftNode *node);
const RiftNode *rift_lua_node(lua_State *lua, int index);

#endif
