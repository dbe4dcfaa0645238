/* The tokens of LuaJIT 2.1, built without its Lua 5.2 options. */
#ifndef RIFT_SCRIPT_LUAJIT_TOKENS_H
#define RIFT_SCRIPT_LUAJIT_TOKENS_H

#include "script/luajit.h"

typedef enum RiftLuaTokenKind
{
	RIFT_LUA_EOF,
	/* `goto` is one too. */
	RIFT_LUA_NAME,
	RIFT_LUA_NUMBER,
	RIFT_LUA_STRING,
	/* A keyword or punctuation, known by its text. */
	RIFT_LUA_SYMBOL
} RiftLuaTokenKind;

typedef struct RiftLuaToken
{
	RiftLuaTokenKind kind;
	RiftStr text;
	/* The width of the blanks before its line's first token. */
	int indent;
	bool starts_line;
} RiftLuaToken;

typedef struct RiftLuaLexer
{
	RiftLuaFile *file;
	RiftTask *task;
	const char *at, *end;
	int indent;
} RiftLuaLexer;

/* After a fault there is only RIFT_LUA_EOF. */
RiftLuaToken rift_lua_next_token(RiftLuaLexer *lexer);
/* Reports the file's first fault and no other. `where` is part of the source. `help` may be NULL. */
void rift_lua_fail(RiftLuaLexer *lexer, RiftStr where, const char *help, const char *format, ...) RIFT_PRINTF(4, 5);

static inline RiftSpan rift_lua_span(const RiftLuaFile *file, RiftStr part)
{
	return (RiftSpan){(uint32_t)(part.data - file->source.text.data), (uint32_t)part.size};
}

#endif
