#include "servers/editor/session.h"

#include "servers/editor/form.h"

const RiftEntry *rift_call_entry(RiftCall *call)
{
	RiftStudy *study = &call->session->study;
	rift_study_update(study, &call->session->drafts);
	return rift_study_find(study, call->item, &call->task->arena);
}

static RiftFileDraft *open_draft(RiftCall *call, const RiftEntry *entry)
{
	RiftStr path = entry && rift_is_own_entry(entry) ? rift_origin_name(entry->written->origin) : RIFT_STR("");
	return rift_syntax_of(path) == RIFT_SYNTAX_NONE ? NULL : rift_draft_open(&call->session->drafts, path, call->task);
}

bool rift_call_open_item(RiftCall *call, RiftOutlined *item, RiftFileDraft **draft)
{
	/* Opening a file may find it changed, and the item then has to be looked for in a new check. */
	*draft = open_draft(call, rift_call_entry(call));
	const RiftEntry *entry = rift_call_entry(call);
	if (!entry)
		return false;
	bool is_there = *draft && rift_str_equal((*draft)->path, rift_origin_name(entry->written->origin));
	*item = rift_outlined_open(&call->session->study, entry, is_there ? (*draft)->edited.text : RIFT_STR(""),
	                           &call->task->arena);
	*draft = item->doc ? *draft : NULL;
	return true;
}

static void do_nothing(RiftCall *call)
{
	(void)call;
}

static void step(RiftCall *call, bool goes_back)
{
	if (!rift_drafts_step(&call->session->drafts, goes_back, &call->item, call->task))
		call->refusal = RIFT_STR("That place in the file has since been changed in another program.");
}

static void undo(RiftCall *call)
{
	step(call, true);
}

static void redo(RiftCall *call)
{
	step(call, false);
}

static void save(RiftCall *call)
{
	RiftDrafts *drafts = &call->session->drafts;
	rift_drafts_save(drafts, call->task);
	for (size_t i = 0; !rift_task_failed(call->task) && i < drafts->files.count; i++)
		if (rift_draft_is_unsaved(drafts->files.items[i]))
			call->refusal = rift_format(&call->task->arena, "%s was not saved, since another program has changed it.",
			                            drafts->files.items[i]->path.data);
	rift_study_watch(&call->session->study, drafts);
}

/* Only for the clashes that the user has seen. */
static void settle(RiftCall *call)
{
	RiftDrafts *drafts = &call->session->drafts;
	size_t index = rift_table_get(&drafts->indices, rift_request_text(call->request, "file"));
	if (index == RIFT_NONE || rift_request_count(call->request, "revision", RIFT_NONE) != drafts->revision)
		call->refusal = RIFT_STR("The files have changed again. Look once more before you choose.");
	else
		rift_draft_settle(drafts, drafts->files.items[index],
		                  rift_str_is(rift_request_text(call->request, "keep"), "edits"), &call->task->arena);
}

static void offer_choices(RiftCall *call)
{
	RiftOutlined item;
	RiftFileDraft *draft;
	const RiftPart *block = rift_call_open_item(call, &item, &draft) ? rift_request_part(call->request, &item) : NULL;
	if (block)
		rift_choices_write(&call->out, &item, block, rift_request_text(call->request, "key"),
		                   rift_request_text(call->request, "typed"));
}

static void quit(RiftCall *call)
{
	rift_recovery_drop(&call->session->recovery, &call->session->drafts, &call->task->arena);
	call->session->is_over = true;
}

static void write_refusal(RiftCall *call)
{
	const RiftDiagnostics *reported = &call->task->diagnostics;
	for (size_t i = 0; !call->refusal.size && i < reported->count; i++)
	{
		const RiftDiagnostic *error = reported->items[i];
		RiftStr place = error->place.line
		                    ? rift_format(&call->task->arena, "%.*s:%u: ", RIFT_STR_ARG(error->place.file),
		                                  (unsigned)error->place.line)
		                    : RIFT_STR("");
		if (error->severity == RIFT_ERROR)
			call->refusal = rift_format(&call->task->arena, "%s%.*s", place.data, RIFT_STR_ARG(error->message));
	}
	if (call->refusal.size)
		rift_reply_text(&call->out, "refusal", call->refusal);
}

typedef struct Route
{
	const char *name;
	void (*run)(RiftCall *call);
	/* It first looks for changes anywhere in the project, which takes a listing of all its folders. */
	bool watches;
	bool gives_view;
} Route;

static const Route routes[] = {
    {"view", do_nothing, true, true},
    {"poll", do_nothing, true, false},
    {"edit", rift_call_edit, false, true},
    {"create", rift_call_create, true, true},
    {"undo", undo, false, true},
    {"redo", redo, false, true},
    {"save", save, false, true},
    {"settle", settle, false, true},
    {"choices", offer_choices, false, false},
    {"trial", rift_call_play, true, false},
    {"quit", quit, false, false},
};

RiftStr rift_session_call(RiftSession *session, RiftStr name, const cJSON *request, RiftTask *task)
{
	const Route *route = routes;
	while (route < routes + RIFT_COUNT(routes) && !rift_str_is(name, route->name))
		route++;
	if (route == routes + RIFT_COUNT(routes))
		return (RiftStr){0};
	RiftCall call = {session, request, task, {.arena = &task->arena}, rift_request_text(request, "item"), {0}};
	rift_append_char(&call.out, '{');
	if (route->watches)
		rift_study_watch(&session->study, &session->drafts);
	rift_drafts_follow_disk(&session->drafts, task);
	route->run(&call);
	if (route->gives_view)
	{
		rift_reply_text(&call.out, "whyNotKept",
		                rift_recovery_update(&session->recovery, &session->drafts, &task->arena));
		rift_view_write(&call);
	}
	write_refusal(&call);
	rift_reply_count(&call.out, "revision", session->drafts.revision);
	rift_append_char(&call.out, '}');
	return rift_buffer_text(&call.out);
}
