/* The first line is a Lua pattern, and the rest is both its subject and its replacement. */
#include "script/sandbox.h"

static int run_with_input(lua_State *lua)
{
	const RiftStr *input = rift_sandbox_of(lua)->host;
	lua_pushlstring(lua, input->data, input->size);
	lua_call(lua, 1, 0);
	return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	RiftTask task = {.jobs = 1};
	RiftSource script = {.text = RIFT_STR("local p, s = (...):match('^([^\\n]*)\\n(.*)') "
	                                      "s:find(p, -9) for _ in s:gmatch(p) do end s:gsub(p, s)"),
	                     .arena = &task.arena};
	RiftStr input = {(const char *)data, size};
	rift_sandbox_run(&(RiftSandbox){.script = &script, .task = &task, .host = &input, .max_steps = 100000},
	                 run_with_input);
	rift_task_free(&task);
	return 0;
}
