/* `find`, `match`, `gmatch` and `gsub`, on the matcher that can be stopped. */
#include "script/pattern.h"

typedef struct Match
{
	size_t start, end;
} Match;

static bool take_anchor(RiftMatcher *matcher)
{
	bool is_anchored = matcher->pattern.data[0] == '^';
	matcher->pattern = (RiftStr){matcher->pattern.data + is_anchored, matcher->pattern.size - is_anchored};
	return is_anchored;
}

/* The first match from `start` that does not end at `last_end`, where the one before it did. */
static bool search(RiftMatcher *matcher, size_t start, bool is_anchored, size_t last_end, Match *found)
{
	for (size_t at = start; at <= matcher->subject.size && (at == start || !is_anchored); at++)
	{
		*found = (Match){at, rift_match_at(matcher, at)};
		if (found->end != SIZE_MAX && found->end != last_end)
			return true;
	}
	return false;
}

static bool search_plain(const RiftMatcher *matcher, size_t start, Match *found)
{
	RiftStr subject = matcher->subject, part = matcher->pattern;
	for (size_t at = start; at <= subject.size && part.size <= subject.size - at; at++)
	{
		rift_sandbox_charge(matcher->lua, 1 + part.size / 64);
		*found = (Match){at, at + part.size};
		if (memcmp(subject.data + at, part.data, part.size) == 0)
			return true;
	}
	return false;
}

/* With no captures, the first is the whole match. */
static void push_capture(const RiftMatcher *matcher, int index, Match whole)
{
	if (index >= RIFT_MAX(matcher->capture_count, 1))
		luaL_error(matcher->lua, "the pattern has no capture %d", index + 1);
	RiftCapture capture = matcher->capture_count ? matcher->captures[index]
	                                             : (RiftCapture){.start = whole.start, .size = whole.end - whole.start};
	if (capture.is_open)
		luaL_error(matcher->lua, "the pattern lacks a `)`");
	if (capture.is_position)
		lua_pushinteger(matcher->lua, (lua_Integer)capture.start + 1);
	else
		lua_pushlstring(matcher->lua, matcher->subject.data + capture.start, capture.size);
}

static int push_captures(const RiftMatcher *matcher, Match whole)
{
	int count = RIFT_MAX(matcher->capture_count, 1);
	luaL_checkstack(matcher->lua, count, NULL);
	for (int i = 0; i < count; i++)
		push_capture(matcher, i, whole);
	return count;
}

static RiftMatcher matcher_of(lua_State *lua, int subject, int pattern)
{
	return (RiftMatcher){
	    .lua = lua, .subject = rift_lua_string(lua, subject), .pattern = rift_lua_string(lua, pattern)};
}

static size_t start_argument(const RiftMatcher *matcher)
{
	lua_Integer start = luaL_optinteger(matcher->lua, 3, 1), size = (lua_Integer)matcher->subject.size;
	return (size_t)(start > 0 ? RIFT_MIN(start - 1, size + 1) : start == 0 || start < -size ? 0 : size + start);
}

static bool has_special_characters(const RiftMatcher *matcher)
{
	RiftStr pattern = matcher->pattern;
	rift_sandbox_charge(matcher->lua, pattern.size);
	for (size_t i = 0; i < pattern.size; i++)
		if (pattern.data[i] && strchr("^$*+?.([%-", pattern.data[i]))
			return true;
	return false;
}

static int script_find(lua_State *lua)
{
	RiftMatcher matcher = matcher_of(lua, 1, 2);
	size_t start = start_argument(&matcher);
	Match found;
	bool is_plain = lua_toboolean(lua, 4) || !has_special_characters(&matcher);
	if (!(is_plain ? search_plain(&matcher, start, &found)
	               : search(&matcher, start, take_anchor(&matcher), SIZE_MAX, &found)))
	{
		lua_pushnil(lua);
		return 1;
	}
	lua_pushinteger(lua, (lua_Integer)found.start + 1);
	lua_pushinteger(lua, (lua_Integer)found.end);
	return 2 + (matcher.capture_count ? push_captures(&matcher, found) : 0);
}

static int script_match(lua_State *lua)
{
	RiftMatcher matcher = matcher_of(lua, 1, 2);
	bool is_anchored = take_anchor(&matcher);
	Match found;
	if (search(&matcher, start_argument(&matcher), is_anchored, SIZE_MAX, &found))
		return push_captures(&matcher, found);
	lua_pushnil(lua);
	return 1;
}

/* Its upvalues are the subject, the pattern, and a Match: where to go on, and where the last match ended. */
static int next_match(lua_State *lua)
{
	RiftMatcher matcher = matcher_of(lua, lua_upvalueindex(1), lua_upvalueindex(2));
	Match *progress = lua_touserdata(lua, lua_upvalueindex(3)), found;
	if (!search(&matcher, progress->start, false, progress->end, &found))
		return 0;
	*progress = (Match){found.end, found.end};
	return push_captures(&matcher, found);
}

static int script_gmatch(lua_State *lua)
{
	RiftMatcher matcher = matcher_of(lua, 1, 2);
	size_t start = start_argument(&matcher);
	lua_settop(lua, 2);
	*(Match *)lua_newuserdatauv(lua, sizeof(Match), 0) = (Match){start, SIZE_MAX};
	lua_pushcclosure(lua, next_match, 3);
	return 1;
}

static void add_part(luaL_Buffer *out, const RiftMatcher *matcher, size_t start, size_t end)
{
	luaL_addlstring(out, matcher->subject.data + start, end - start);
}

static void add_template(luaL_Buffer *out, const RiftMatcher *matcher, Match found)
{
	RiftStr template = rift_lua_string(matcher->lua, 3);
	rift_sandbox_charge(matcher->lua, template.size);
	for (size_t i = 0; i < template.size; i++)
	{
		bool is_escape = template.data[i] == '%';
		i += is_escape;
		char c = template.data[i];
		if (!is_escape || c == '%')
			luaL_addlstring(out, &c, 1);
		else if (c == '0')
			add_part(out, matcher, found.start, found.end);
		else if (c >= '1' && c <= '9')
		{
			push_capture(matcher, c - '1', found);
			luaL_addvalue(out);
		}
		else
			luaL_error(matcher->lua, "in a replacement, `%%` needs a digit or another `%%` after it");
	}
}

static void add_looked_up(luaL_Buffer *out, const RiftMatcher *matcher, Match found)
{
	lua_State *lua = matcher->lua;
	if (lua_istable(lua, 3))
	{
		push_capture(matcher, 0, found);
		lua_gettable(lua, 3);
	}
	else
	{
		lua_pushvalue(lua, 3);
		lua_call(lua, push_captures(matcher, found), 1);
	}
	if (lua_isstring(lua, -1))
		luaL_addvalue(out);
	else if (lua_toboolean(lua, -1))
		luaL_error(lua, "a %s cannot be a replacement", luaL_typename(lua, -1));
	else
	{
		lua_pop(lua, 1);
		add_part(out, matcher, found.start, found.end);
	}
}

static int script_gsub(lua_State *lua)
{
	RiftMatcher matcher = matcher_of(lua, 1, 2);
	luaL_argexpected(lua, lua_isstring(lua, 3) || lua_istable(lua, 3) || lua_isfunction(lua, 3), 3,
	                 "string, table or function");
	bool is_anchored = take_anchor(&matcher);
	lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER), count = 0;
	luaL_Buffer out;
	luaL_buffinit(lua, &out);
	size_t done = 0;
	for (Match found; count < most && !(count && is_anchored) &&
	                  search(&matcher, done, is_anchored, count ? done : SIZE_MAX, &found);
	     count++)
	{
		add_part(&out, &matcher, done, found.start);
		(lua_isstring(lua, 3) ? add_template : add_looked_up)(&out, &matcher, found);
		done = found.end;
	}
	add_part(&out, &matcher, done, matcher.subject.size);
	luaL_pushresult(&out);
	lua_pushinteger(lua, count);
	return 2;
}

void rift_sandbox_replace_patterns(lua_State *lua)
{
	static const luaL_Reg functions[] = {
	    {"find", script_find}, {"gmatch", script_gmatch}, {"gsub", script_gsub}, {"match", script_match}, {NULL, NULL}};
	lua_getglobal(lua, "string");
	luaL_setfuncs(lua, functions, 0);
	lua_pop(lua, 1);
}
