/* Lua's patterns, matched a step at a time. Lua's own matcher cannot be stopped once it backtracks. */
#ifndef RIFT_SCRIPT_PATTERN_H
#define RIFT_SCRIPT_PATTERN_H

#include "script/sandbox.h"

#define RIFT_MAX_CAPTURES 32

typedef struct RiftCapture
{
	size_t start, size;
	bool is_open, is_position;
} RiftCapture;

/* Start with `{lua, subject, pattern}`. Both texts are Lua's, so each is followed by a NUL. */
typedef struct RiftMatcher
{
	lua_State *lua;
	RiftStr subject, pattern;
	int depth, capture_count;
	RiftCapture captures[RIFT_MAX_CAPTURES];
} RiftMatcher;

/* The end of the match that starts at `start`, or SIZE_MAX. Raises an error if the pattern is malformed. */
size_t rift_match_at(RiftMatcher *matcher, size_t start);

#endif
