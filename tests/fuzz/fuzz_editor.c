/* The first line is what an earlier editor left unsaved. Each other is a call's name, a space and its JSON. */
#include "base/file.h"
#include "base/utf8.h"
#include "servers/editor/session.h"
#include "support/fuzz_files.h"

#define FOLDER "build/fuzz/editor-input"
#define MOST_CALLS 6

static void write_project(RiftTask *task)
{
	write_input(FOLDER "/riftmod.json", RIFT_STR("{\"id\": \"m\", \"game\": \"sandbox\"}"), task);
	write_input(FOLDER "/a.ent",
	            RIFT_STR("Item\n{\nid \"a\"\nname \"A\"\nBehaviour\n{\nState\n{\nname \"on\"\nTransition\n{\n"
	                     "on \"use\"\nto \"off\"\n}\n}\nState\n{\nname \"off\"\n}\n}\n}\n"),
	            task);
	write_input(FOLDER "/b.json", RIFT_STR("{\"Item\": {\"id\": \"b\", \"extends\": \"a\"}}"), task);
	write_input(FOLDER "/c.xml", RIFT_STR("<Item id=\"c\" extends=\"b\"><Recoil kick=\"1\"/></Item>"), task);
}

/* Saving would make one input's result depend on the last. */
static void call(RiftSession *session, RiftStr line)
{
	RiftTask task = {.jobs = 1};
	RiftStr name = {0};
	rift_str_split(&line, ' ', &name);
	cJSON *request = cJSON_ParseWithLength(line.data, line.size);
	RiftStr reply = cJSON_IsObject(request) && !rift_str_is(name, "save")
	                    ? rift_session_call(session, name, request, &task)
	                    : RIFT_STR("");
	cJSON *parsed = cJSON_ParseWithLength(reply.data, reply.size);
	if (reply.size && (!parsed || rift_utf8_valid_size(reply) != reply.size))
		abort();
	cJSON_Delete(parsed);
	cJSON_Delete(request);
	rift_task_free(&task);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static bool has_project;
	RiftTask task = {.jobs = 1};
	RiftStr input = {(const char *)data, size}, line = {0};
	if (!has_project)
		write_project(&task);
	has_project = true;
	rift_str_split(&input, '\n', &line);
	write_input(FOLDER "/build/unsaved-edits", line, &task);
	RiftSession session = {.drafts.top = rift_real_path(&task.arena, FOLDER), .study.jobs = 1};
	rift_recovery_restore(&session.recovery, &session.drafts);
	for (size_t i = 0; i < MOST_CALLS && rift_str_split(&input, '\n', &line); i++)
		call(&session, line);
	rift_study_free(&session.study);
	rift_drafts_free(&session.drafts);
	rift_task_free(&task);
	return 0;
}
