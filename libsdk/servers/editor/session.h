/* What the editor knows between requests, and one request from its page. */
#ifndef RIFT_SERVERS_EDITOR_SESSION_H
#define RIFT_SERVERS_EDITOR_SESSION_H

#include "servers/editor/json.h"
#include "servers/editor/recovery.h"

typedef struct RiftSession
{
	RiftDrafts drafts;
	RiftRecovery recovery;
	RiftStudy study;
	bool is_over;
} RiftSession;

typedef struct RiftCall
{
	RiftSession *session;
	const cJSON *request;
	/* Its arena lasts until the reply is sent, and its first error is told to the user. */
	RiftTask *task;
	/* The members of the reply. */
	RiftBuffer out;
	/* The id of the item that the page is to show. */
	RiftStr item;
	/* Why nothing was done, as a sentence. */
	RiftStr refusal;
} RiftCall;

/* One JSON object, in the task's arena. Empty if there is no such call. docs/item-editor.md lists them. */
RiftStr rift_session_call(RiftSession *session, RiftStr name, const cJSON *request, RiftTask *task);
/* A small PNG of one of the project's pictures. Empty if it is none. */
RiftStr rift_session_icon(RiftSession *session, RiftStr path, RiftTask *task);
/* A page of HTML, which says what went wrong if the map cannot be baked. Empty if there is no such map. */
RiftStr rift_session_report(RiftSession *session, RiftStr map, RiftTask *task);

/* The call's item, after a new check if one is due. NULL if there is none. */
const RiftEntry *rift_call_entry(RiftCall *call);
/* The same with its file as it is now, and that file's draft if it can be edited. False if there is none. */
bool rift_call_open_item(RiftCall *call, RiftOutlined *item, RiftFileDraft **draft);
void rift_call_edit(RiftCall *call);
void rift_call_create(RiftCall *call);
void rift_call_play(RiftCall *call);
/* All that the page shows. */
void rift_view_write(RiftCall *call);

#endif
