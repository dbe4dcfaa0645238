/* What LuaJIT checks beyond the grammar: its limits on variables, and where `goto` and `break` may lead. */
#ifndef RIFT_SCRIPT_LUAJIT_SCOPES_H
#define RIFT_SCRIPT_LUAJIT_SCOPES_H

#include "script/luajit_tokens.h"

#define RIFT_LUA_MAX_UPVALUES 60

typedef struct RiftLuaFunction
{
	struct RiftLuaFunction *outer;
	size_t first_local;
	size_t upvalues[RIFT_LUA_MAX_UPVALUES], upvalue_count;
	bool takes_varargs;
} RiftLuaFunction;

typedef struct RiftLuaScope
{
	struct RiftLuaScope *outer;
	size_t first_local, first_label, first_jump;
	bool is_loop, is_function;
} RiftLuaScope;

/* A label or a `goto`, and how many locals exist there. */
typedef struct RiftLuaMark
{
	RiftStr name;
	size_t local_count;
} RiftLuaMark;

typedef struct RiftLuaScopes
{
	RiftLuaLexer *lexer;
	RiftLuaFunction *function;
	RiftLuaScope *scope;
	RiftStrList locals;
	RIFT_ARRAY(RiftLuaMark) labels, jumps;
} RiftLuaScopes;

/* The caller owns the scope and the function, until rift_lua_leave. `function` is NULL but for a function's body. */
void rift_lua_enter(RiftLuaScopes *scopes, RiftLuaScope *scope, RiftLuaFunction *function, bool is_loop);
void rift_lua_leave(RiftLuaScopes *scopes);

/* `name` is part of the source; an empty one is a loop's hidden counter. */
void rift_lua_declare(RiftLuaScopes *scopes, RiftStr name);
/* Whether the name is a local of this function or of one around it. */
bool rift_lua_use(RiftLuaScopes *scopes, RiftStr name);

void rift_lua_break(RiftLuaScopes *scopes, RiftStr keyword);
void rift_lua_goto(RiftLuaScopes *scopes, RiftStr label);
void rift_lua_label(RiftLuaScopes *scopes, RiftStr name, bool ends_block);

#endif
