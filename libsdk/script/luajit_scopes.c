#include "script/luajit_scopes.h"

enum
{
	MAX_LOCALS = 200,
	/* riftmod's own limit on the labels and unresolved `goto`s in scope, which are searched one by one. */
	MAX_MARKS = 5000
};

void rift_lua_enter(RiftLuaScopes *scopes, RiftLuaScope *scope, RiftLuaFunction *function, bool is_loop)
{
	*scope = (RiftLuaScope){scopes->scope, scopes->locals.count, scopes->labels.count, scopes->jumps.count, is_loop,
	                        function};
	scopes->scope = scope;
	if (!function)
		return;
	*function = (RiftLuaFunction){.outer = scopes->function, .first_local = scopes->locals.count};
	scopes->function = function;
}

static bool has_label(const RiftLuaScopes *scopes, RiftStr name)
{
	for (size_t i = scopes->scope->first_label; i < scopes->labels.count; i++)
		if (rift_str_equal(scopes->labels.items[i].name, name))
			return true;
	return false;
}

/* A `goto` that finds no label in this scope goes on to the one around it. */
void rift_lua_leave(RiftLuaScopes *scopes)
{
	RiftLuaScope *scope = scopes->scope;
	size_t kept = scope->first_jump;
	for (size_t i = kept; i < scopes->jumps.count; i++)
	{
		RiftStr name = scopes->jumps.items[i].name;
		if (has_label(scopes, name))
			continue;
		if (scope->is_function)
			rift_lua_fail(scopes->lexer, name, NULL, "no label `::%.*s::` can be reached from here",
			              RIFT_STR_ARG(name));
		else
			scopes->jumps.items[kept++] = (RiftLuaMark){name, scope->first_local};
	}
	scopes->jumps.count = kept;
	scopes->labels.count = scope->first_label;
	scopes->locals.count = scope->first_local;
	scopes->scope = scope->outer;
	if (scope->is_function)
		scopes->function = scopes->function->outer;
}

void rift_lua_declare(RiftLuaScopes *scopes, RiftStr name)
{
	if (scopes->locals.count - scopes->function->first_local == MAX_LOCALS)
		rift_lua_fail(scopes->lexer, name, "keep some of them in a table", "a function can have only %d locals",
		              MAX_LOCALS);
	RIFT_PUSH(scopes->lexer->file->source.arena, &scopes->locals, name);
}

static void capture(RiftLuaScopes *scopes, RiftLuaFunction *function, size_t local, RiftStr name)
{
	for (size_t i = 0; i < function->upvalue_count; i++)
		if (function->upvalues[i] == local)
			return;
	if (function->upvalue_count < RIFT_LUA_MAX_UPVALUES)
		function->upvalues[function->upvalue_count++] = local;
	else
		rift_lua_fail(scopes->lexer, name, "keep some of them in a table",
		              "in LuaJIT a function can use only %d locals from outside it", RIFT_LUA_MAX_UPVALUES);
}

bool rift_lua_use(RiftLuaScopes *scopes, RiftStr name)
{
	for (size_t local = scopes->locals.count; local--;)
		if (rift_str_equal(scopes->locals.items[local], name))
		{
			for (RiftLuaFunction *function = scopes->function; function->first_local > local;
			     function = function->outer)
				capture(scopes, function, local, name);
			return true;
		}
	return false;
}

void rift_lua_break(RiftLuaScopes *scopes, RiftStr keyword)
{
	const RiftLuaScope *scope = scopes->scope;
	while (!scope->is_loop && !scope->is_function)
		scope = scope->outer;
	if (!scope->is_loop)
		rift_lua_fail(scopes->lexer, keyword, NULL, "this `break` is not in a loop");
}

static RiftLuaMark new_mark(RiftLuaScopes *scopes, RiftStr name)
{
	if (scopes->labels.count + scopes->jumps.count == MAX_MARKS)
		rift_lua_fail(scopes->lexer, name, NULL, "riftmod follows only %d labels and `goto`s at once", MAX_MARKS);
	return (RiftLuaMark){name, scopes->locals.count};
}

void rift_lua_goto(RiftLuaScopes *scopes, RiftStr label)
{
	RiftLuaMark jump = new_mark(scopes, label);
	RIFT_PUSH(scopes->lexer->file->source.arena, &scopes->jumps, jump);
}

void rift_lua_label(RiftLuaScopes *scopes, RiftStr name, bool ends_block)
{
	if (has_label(scopes, name))
		rift_lua_fail(scopes->lexer, name, NULL, "this block already has the label `%.*s`", RIFT_STR_ARG(name));
	for (size_t i = scopes->scope->first_jump; !ends_block && i < scopes->jumps.count; i++)
	{
		RiftLuaMark jump = scopes->jumps.items[i];
		if (rift_str_equal(jump.name, name) && jump.local_count < scopes->locals.count)
			rift_lua_fail(scopes->lexer, jump.name, "declare it above the `goto`, or put it in a `do ... end`",
			              "this `goto` jumps past the local `%.*s`",
			              RIFT_STR_ARG(scopes->locals.items[jump.local_count]));
	}
	RiftLuaMark label = new_mark(scopes, name);
	RIFT_PUSH(scopes->lexer->file->source.arena, &scopes->labels, label);
}
