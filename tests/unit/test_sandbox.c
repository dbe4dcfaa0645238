#include "script/generate.h"
#include "script/rules.h"
#include "support/text.h"
#include "support/unit.h"

#include <lauxlib.h>
#include <lualib.h>

static RiftDoc *generate(RiftTask *task, const char *script)
{
	return rift_script_generate(&task->arena, RIFT_STR("a.lua"), rift_padded_copy(&task->arena, rift_str(script)),
	                            task);
}

/* `script` is the body of a function. */
static RiftStr result_of(RiftTask *task, const char *script)
{
	RiftDoc *doc = generate(task, rift_format(&task->arena, "emit { r = (function() %s end)() }", script).data);
	if (doc->has_errors)
		fail_msg("%s: %s", script, task->diagnostics.items[0]->message.data);
	return rift_child_value(&doc->root, "r");
}

static RiftScriptRules *rules_from(RiftTask *task, const char *script)
{
	RiftScriptRules *rules = rift_script_rules_new(&task->arena);
	rift_script_rules_add(rules, RIFT_STR("a.lua"), rift_padded_copy(&task->arena, rift_str(script)), task);
	return rules;
}

static void tables_become_nodes(void **state)
{
	RiftDoc *doc = generate(
	    *state, "for i = 1, 2 do\n\temit { Item = { id = 'a' .. i, mass = i / 2 } }\nend\n"
	            "return { Item = { tag = {'x', 'y'}, at = {0, 1.5, 2}, on = true, v = { ['$value'] = 'B', r = 1 } } }");
	assert_str(outline(*state, doc),
	           "Item(id=a1, mass=0.5), Item(id=a2, mass=1), Item(at=0 1.5 2, on=true, tag=x, tag=y, v=B(r=1))");
	assert_int_equal(rift_key_place(doc, doc->root.child).line, 2);
}

static void faults_have_their_line(void **state)
{
	static const char *const cases[][2] = {
	    {"\nx = = 1", "2:1 lua-syntax"},
	    {"\n\nerror({})", "3:1 script-failed"},
	    {"local t = {}\nt.t = t\nemit(t)", "3:1 script-failed"},
	    {"emit { a = 1/0 }", "1:1 script-failed"},
	    {"\x1BLua", "1:1 lua-syntax"},
	    {"m = {} setmetatable({}, m) m.__mode = 'v'", "1:1 script-failed"},
	    {"setmetatable({}, { __gc = function() while true do end end })", "1:1 script-failed"}};
	for (size_t i = 0; i < RIFT_COUNT(cases); i++)
	{
		assert_true(generate(*state, cases[i][0])->is_unread);
		assert_str(take_findings(*state), cases[i][1]);
	}
}

static void nothing_leads_outside(void **state)
{
	assert_str(result_of(*state,
	                     "return tostring(io or os or package or require or debug or load or loadfile or dofile "
	                     "or collectgarbage or coroutine or string.dump)"),
	           "nil");
}

static void results_never_vary(void **state)
{
	assert_str(result_of(*state, "local s = '' for k in pairs { b = 1, a = 1, [2] = 1, [true] = 1, [-1.5] = 1 } do "
	                             "s = s .. tostring(k) .. ' ' end return s"),
	           "true -1.5 2 a b ");
	assert_str(result_of(*state, "local s = '' for k in next, { c = 1, a = 1, b = 1 } do s = s .. k end return s"),
	           "abc");
	assert_str(
	    result_of(*state, "return tostring({}) .. ('%s'):format(print) .. tostring(pcall(string.format, '%p', ''))"),
	    "tablefunctionfalse");
	assert_str(
	    result_of(*state,
	              "local t = {'b1', 'a1', 'b2', 'a2'} table.sort(t, function(x, y) return x:byte() < y:byte() end) "
	              "return table.concat(t)"),
	    "a1a2b1b2");
	static const char random[] =
	    "local a = math.random(1 << 40) math.randomseed() return a .. ' ' .. math.random(1 << 40)";
	lua_State *plain = luaL_newstate();
	luaL_openlibs(plain);
	assert_false(luaL_dostring(plain, "math.randomseed(0) local a = math.random(1 << 40) return a .. ' ' .. a"));
	assert_str(result_of(*state, random), lua_tostring(plain, -1));
	lua_close(plain);
}

static void no_script_outlasts_its_limits(void **state)
{
	static const char *const scripts[] = {
	    "while true do end",
	    "while true do pcall(function() while true do end end) end",
	    "xpcall(function() while true do end end, function() while true do end end)",
	    "local x <close> = setmetatable({}, { __close = function() while true do end end }) while true do end",
	    "local m = {} setmetatable({}, m) m.__gc = function() while true do end end while true do end",
	    "pcall(string.rep, '', 1 << 62)",
	    "pcall(string.rep, ('x'):rep(1000), 900000)",
	    "local s = 'x' while true do pcall(function() s = s .. s end) end",
	    "local t, s = {}, ('x'):rep(500000) for i = 1, 1e4 do t[i] = s .. i end",
	    "('a'):rep(40):find(('a*'):rep(40) .. 'b')",
	    "local s = ('a'):rep(100000) s:find(s:sub(50000) .. 'b', 1, true)",
	    "table.move({}, 1, 1 << 30, 2)",
	    "table.insert(setmetatable({}, { __len = function() return 1 << 30 end }), 1, 0)"};
	RiftTask *task = *state;
	for (size_t i = 0; i < RIFT_COUNT(scripts); i++)
	{
		rules_from(task, scripts[i]);
		assert_str(take_findings(task), "0:0 over-limit");
	}
}

/* The functions that were replaced are compared with Lua's own, on inputs that both draw alike. */
static void patterns_and_lists_work_as_in_lua(void **state)
{
	static const char script[] =
	    "math.randomseed(7) local out, random = {}, math.random\n"
	    "local function some(list, most) local s = '' for _ = 1, random(0, most) do s = s .. list[random(#list)] end "
	    "return s end\n"
	    "local function note(ok, ...) local t = table.pack(...) for i = 1, t.n do t[i] = tostring(t[i]) end\n"
	    "  out[#out + 1] = ok and table.concat(t, ',') or 'fails' end\n"
	    "local items = {'a', 'b', '.', '%a', '%D', '[ab]', '[^a]', '[]a-c%d]', '(', ')', '()', '(a*)', '*', '+', '-', "
	    "'?', '^',\n"
	    "  '$', '%1', '%b()', '%baa', '%f[%w]', '%', '[', '%('}\n"
	    "for _ = 1, 1500 do\n"
	    "  local s, p, i = some({'a', 'a', 'b', '1', '(', ')', ' '}, 7), some(items, 4), random(-3, 5)\n"
	    "  note(pcall(string.find, s, p, i)) note(pcall(string.match, s, p))\n"
	    "  note(pcall(string.gsub, s, p, ({'<%0>', '%1%%', {a = 'A'}, string.upper})[random(4)], random(0, 9)))\n"
	    "  note(pcall(function() local all = '' for m in s:gmatch(p, i) do all = all .. m .. ';' end return all end))\n"
	    "  local t = {s:byte(1, -1)} note(pcall(table.insert, t, i, 0)) note(pcall(table.remove, t, random(0, 5)))\n"
	    "  table.sort(t) table.move(t, 1, 2, random(3)) note(pcall(table.unpack, t, i, 6))\n"
	    "end return table.concat(out, '\\n')";
	lua_State *plain = luaL_newstate();
	luaL_openlibs(plain);
	assert_false(luaL_dostring(plain, script));
	RiftStr theirs = rift_str(lua_tostring(plain, -1)), ours = result_of(*state, script), their_line, our_line;
	while (rift_str_split(&theirs, '\n', &their_line))
	{
		assert_true(rift_str_split(&ours, '\n', &our_line));
		assert_str(our_line, rift_str_copy(&((RiftTask *)*state)->arena, their_line).data);
	}
	lua_close(plain);
}

static void rules_see_each_file_afresh(void **state)
{
	RiftTask *task = *state;
	RiftScriptRules *rules = rules_from(
	    task, "local count = 0\n"
	          "rule { code = 'heavy', level = 'error', on = 'Part', check = function(part)\n"
	          "  count = count + 1\n"
	          "  if tonumber(part:get('mass')) > 9 then report(part:child('mass'), part.parent:get('id') .. count) end "
	          "end }\n"
	          "rule { code = 'crowded', check = function(file) report(file:children('Item')[1], file.file) end }");
	assert_int_equal(rift_script_rules_codes(rules).count, 2);
	for (int round = 0; round < 2; round++)
	{
		rift_script_rules_check(
		    rules, read_text(task, "a.ent", "Item\n{\n\tid a\n\tPart { mass 1 }\n\tPart { mass 10 }\n}"), task);
		assert_str(task->diagnostics.items[1]->message, "a2");
		assert_true(rift_task_failed(task));
		assert_str(take_findings(task), "1:1 crowded, 5:14 heavy");
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(tables_become_nodes),           TASK_TEST(faults_have_their_line),
	    TASK_TEST(nothing_leads_outside),         TASK_TEST(results_never_vary),
	    TASK_TEST(no_script_outlasts_its_limits), TASK_TEST(patterns_and_lists_work_as_in_lua),
	    TASK_TEST(rules_see_each_file_afresh),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
