#include "script/luajit.h"
#include "support/text.h"
#include "support/unit.h"

static RiftLuaFile *check_script(RiftTask *task, const char *text)
{
	return rift_luajit_check(&task->arena, RIFT_STR("a.lua"), rift_padded_copy(&task->arena, rift_str(text)), task);
}

static void what_only_luajit_takes_is_accepted(void **state)
{
	static const char *const scripts[] = {"x = 1LL + 0xFFull + 2.5i + 0b101",
	                                      "local goto = t.goto; goto = {goto = 1}",
	                                      "local gr\xC3\xB6\xC3\x9F = 1",
	                                      "::a:: do ::a:: end",
	                                      "#!/bin/luajit\nreturn ...",
	                                      "while x do goto go_on; local y; ::go_on:: end",
	                                      "\x1BLJ\x02"};
	for (size_t i = 0; i < RIFT_COUNT(scripts); i++)
		if (check_script(*state, scripts[i])->has_errors)
			fail_msg("%s", scripts[i]);
}

static void what_only_lua_54_takes_is_refused(void **state)
{
	static const char *const scripts[] = {
	    "x = a // b", "x = a & b",           "x = a | b",      "x = ~a",
	    "x = a << 1", "local x <const> = 1", "x = 1;;",        "while x do break; f() end",
	    "f\n(x)",     "x = '\\u{110000}'",   "x = '\\u{D800}'"};
	for (size_t i = 0; i < RIFT_COUNT(scripts); i++)
		if (!check_script(*state, scripts[i])->has_errors)
			fail_msg("%s", scripts[i]);
}

static void a_function_has_sixty_upvalues(void **state)
{
	RiftTask *task = *state;
	for (int count = 60; count <= 61; count++)
	{
		RiftBuffer locals = {.arena = &task->arena}, uses = {.arena = &task->arena};
		for (int i = 0; i < count; i++)
		{
			rift_append_format(&locals, "local v%d\n", i);
			rift_append_format(&uses, "f(v%d, v0)\n", i);
		}
		RiftStr script = rift_format(&task->arena, "%s function g() %s end", rift_buffer_text(&locals).data,
		                             rift_buffer_text(&uses).data);
		assert_int_equal(check_script(task, script.data)->has_errors, count == 61);
	}
}

static void faults_are_reported_where_they_are_mended(void **state)
{
	static const char *const cases[][2] = {
	    {"function f()\n\tif a then\n\t\tb()\n\tc()\nend\n\nfunction g()\nend\n", "4:2 lua-syntax"},
	    {"function f()\n\tb()\n\nfunction g()\n\tc()\nend\n", "4:1 lua-syntax"},
	    {"function f()\n\tb()\n\tend\n\tc()\nend\n", "3:2 lua-syntax"},
	    {"t = {\n\ta = 1\n\tb = 2\n}\n", "2:6 lua-syntax"},
	    {"x = 'a\\qb'", "1:7 lua-syntax"},
	    {"goto a\nlocal x\n::a::\nf()", "1:6 lua-syntax"}};
	for (size_t i = 0; i < RIFT_COUNT(cases); i++)
	{
		check_script(*state, cases[i][0]);
		assert_str(take_findings(*state), cases[i][1]);
	}
}

static void required_paths_are_listed(void **state)
{
	RiftTokens paths =
	    check_script(*state, "require('a.lua')\nx = require [[b.lua]]\nrequire('c' .. x)\nt.require('d')\n"
	                         "-- require('e')\nlocal require\nrequire('f')")
	        ->required;
	assert_int_equal(paths.count, 2);
	assert_str(paths.items[0].text, "a.lua");
	assert_int_equal(paths.items[0].span.offset, 8);
	assert_str(paths.items[1].text, "b.lua");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(what_only_luajit_takes_is_accepted), TASK_TEST(what_only_lua_54_takes_is_refused),
	    TASK_TEST(a_function_has_sixty_upvalues),      TASK_TEST(faults_are_reported_where_they_are_mended),
	    TASK_TEST(required_paths_are_listed),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
