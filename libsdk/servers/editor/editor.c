/* HTTP, by libmicrohttpd. One request is answered at a time. */
#include "servers/editor/editor.h"

#include "base/builtin.h"
#include "base/desktop.h"
#include "base/path.h"
#include "pipeline/build.h"
#include "servers/editor/guard.h"
#include "servers/editor/session.h"

#include <microhttpd.h>
#include <stdlib.h>

#define PAGE_FOLDER "libsdk/servers/editor/page/"
#define LARGEST_REQUEST ((size_t)256 << 10)
#define MOST_CONNECTIONS 48U
#define IDLE_SECONDS 20U
#define LAST_REPLY_MILLISECONDS 100

#define PAGE_POLICY \
	"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; frame-src 'self'; " \
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
#define REPORT_POLICY "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'self'"

struct RiftEditor
{
	RiftSession session;
	struct MHD_Daemon *daemon;
	uint16_t port;
	RiftSecret token;
	/* Other users of the machine can read the browser's command line, so it gets this, which works once. */
	RiftSecret ticket;
	bool has_ticket;
	const char *address, *ticket_address;
};

typedef struct Reply
{
	unsigned status;
	const char *type;
	RiftStr content;
	/* Each may be NULL. */
	const char *policy, *location, *caching;
} Reply;

typedef struct Exchange
{
	RiftEditor *editor;
	struct MHD_Connection *connection;
	/* What follows the token. */
	RiftStr path;
	bool is_post;
	RiftTask task;
	RiftBuffer body;
	Reply reply;
} Exchange;

static Reply plain(unsigned status, const char *text)
{
	return (Reply){status, "text/plain; charset=utf-8", rift_str(text), NULL, NULL, NULL};
}

static Reply found(const char *type, RiftStr content)
{
	return content.size ? (Reply){MHD_HTTP_OK, type, content, NULL, NULL, NULL}
	                    : plain(MHD_HTTP_NOT_FOUND, "Not found.\n");
}

static enum MHD_Result send_reply(struct MHD_Connection *connection, Reply reply)
{
	const char *const headers[][2] = {{"Content-Type", reply.type},
	                                  {"Content-Security-Policy", reply.policy ? reply.policy : PAGE_POLICY},
	                                  {"Cache-Control", reply.caching ? reply.caching : "no-store"},
	                                  {"Location", reply.location},
	                                  {"Referrer-Policy", "no-referrer"},
	                                  {"X-Content-Type-Options", "nosniff"},
	                                  {"Cross-Origin-Resource-Policy", "same-origin"}};
	struct MHD_Response *response =
	    MHD_create_response_from_buffer(reply.content.size, (void *)reply.content.data, MHD_RESPMEM_MUST_COPY);
	if (!response)
		return MHD_NO;
	for (size_t i = 0; i < RIFT_COUNT(headers); i++)
		if (headers[i][1])
			MHD_add_response_header(response, headers[i][0], headers[i][1]);
	enum MHD_Result result = MHD_queue_response(connection, reply.status, response);
	MHD_destroy_response(response);
	return result;
}

static RiftStr look_up(const Exchange *exchange, enum MHD_ValueKind kind, const char *name)
{
	return rift_str(MHD_lookup_connection_value(exchange->connection, kind, name));
}

static Reply page_file(Exchange *exchange)
{
	static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
	                                       {".js", "text/javascript; charset=utf-8"},
	                                       {".css", "text/css; charset=utf-8"},
	                                       {".svg", "image/svg+xml"}};
	RiftStr name = exchange->path.size ? exchange->path : RIFT_STR("index.html");
	for (size_t i = 0; i < RIFT_COUNT(types); i++)
		if (rift_path_has_extension(name, types[i][0]))
			return found(types[i][1],
			             rift_builtin_text(rift_format(&exchange->task.arena, PAGE_FOLDER "%s", name.data).data));
	return found(NULL, RIFT_STR(""));
}

static Reply get(Exchange *exchange)
{
	RiftSession *session = &exchange->editor->session;
	RiftStr name = look_up(exchange, MHD_GET_ARGUMENT_KIND, "name");
	Reply reply;
	if (rift_str_is(exchange->path, "icon"))
	{
		reply = found("image/png", rift_session_icon(session, name, &exchange->task));
		reply.caching = reply.status == MHD_HTTP_OK ? "private, max-age=86400" : NULL;
	}
	else if (rift_str_is(exchange->path, "report"))
	{
		reply = found("text/html; charset=utf-8", rift_session_report(session, name, &exchange->task));
		reply.policy = REPORT_POLICY;
	}
	else
		reply = page_file(exchange);
	return reply;
}

static Reply post(Exchange *exchange)
{
	RiftStr body = rift_buffer_text(&exchange->body);
	cJSON *request = cJSON_ParseWithLength(body.data, body.size);
	Reply reply = cJSON_IsObject(request)
	                  ? found("application/json",
	                          rift_session_call(&exchange->editor->session, exchange->path, request, &exchange->task))
	                  : plain(MHD_HTTP_BAD_REQUEST, "The request must be a JSON object.\n");
	cJSON_Delete(request);
	return reply;
}

static void answer(void *context)
{
	Exchange *exchange = context;
	exchange->reply = exchange->is_post ? post(exchange) : get(exchange);
}

static Reply redeem_ticket(RiftEditor *editor)
{
	Reply reply = plain(MHD_HTTP_SEE_OTHER, "");
	reply.location = editor->address;
	editor->has_ticket = false;
	return reply;
}

/* By the headers alone. Its status is 0 for a request that is to be read and answered. */
static Reply admit(Exchange *exchange, RiftStr url, RiftStr method)
{
	RiftEditor *editor = exchange->editor;
	RiftStr host = look_up(exchange, MHD_HEADER_KIND, "Host"), origin = look_up(exchange, MHD_HEADER_KIND, "Origin");
	int64_t length = 0;
	exchange->is_post = rift_str_is(method, "POST");
	if (!rift_is_own_host(host, editor->port) || (origin.data && !rift_is_own_origin(origin, host)))
		return plain(MHD_HTTP_FORBIDDEN, "Only the editor's own page may ask this.\n");
	if (editor->has_ticket && rift_secret_opens(&editor->ticket, url, &exchange->path))
		return redeem_ticket(editor);
	if (!rift_secret_opens(&editor->token, url, &exchange->path))
		return plain(MHD_HTTP_FORBIDDEN, "Open the whole address that `riftmod edit` printed.\n");
	if (!exchange->is_post && !rift_str_is(method, "GET"))
		return plain(MHD_HTTP_NOT_IMPLEMENTED, "Only GET and POST are answered.\n");
	if (rift_parse_integer(look_up(exchange, MHD_HEADER_KIND, "Content-Length"), &length) &&
	    length > (int64_t)LARGEST_REQUEST)
		return plain(MHD_HTTP_CONTENT_TOO_LARGE, "A request may have 256 KiB.\n");
	return (Reply){0};
}

static enum MHD_Result start_exchange(RiftEditor *editor, struct MHD_Connection *connection, const char *url,
                                      const char *method, void **kept)
{
	Exchange *exchange = *kept = calloc(1, sizeof *exchange);
	if (!exchange)
		return MHD_NO;
	*exchange =
	    (Exchange){editor, connection, .task.jobs = editor->session.study.jobs, .body.arena = &exchange->task.arena};
	Reply refusal = admit(exchange, rift_str(url), rift_str(method));
	return refusal.status ? send_reply(connection, refusal) : MHD_YES;
}

/* The library calls this for the headers, for each piece of the body, and once more at the end. */
static enum MHD_Result on_request(void *editor, struct MHD_Connection *connection, const char *url, const char *method,
                                  const char *version, const char *upload, size_t *upload_size, void **kept)
{
	(void)version;
	Exchange *exchange = *kept;
	if (!exchange)
		return start_exchange(editor, connection, url, method, kept);
	if (exchange->body.size + *upload_size > LARGEST_REQUEST)
		return MHD_NO;
	if (*upload_size)
	{
		rift_append_bytes(&exchange->body, upload, *upload_size);
		*upload_size = 0;
		return MHD_YES;
	}
	if (!rift_attempt(answer, exchange))
		exchange->reply = plain(MHD_HTTP_SERVICE_UNAVAILABLE, "The machine ran out of memory.\n");
	return send_reply(connection, exchange->reply);
}

static void on_completed(void *editor, struct MHD_Connection *connection, void **kept,
                         enum MHD_RequestTerminationCode reason)
{
	(void)editor, (void)connection, (void)reason;
	Exchange *exchange = *kept;
	if (exchange)
		rift_task_free(&exchange->task);
	free(exchange);
}

static bool listen_on(RiftEditor *editor, uint16_t port, RiftArena *arena)
{
	editor->daemon = MHD_start_daemon(MHD_USE_AUTO, port, NULL, NULL, on_request, editor, MHD_OPTION_SOCK_ADDR,
	                                  rift_loopback_address(arena, port), MHD_OPTION_CONNECTION_LIMIT, MOST_CONNECTIONS,
	                                  MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED,
	                                  on_completed, NULL, MHD_OPTION_END);
	if (editor->daemon)
		editor->port = MHD_get_daemon_info(editor->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
	return editor->daemon != NULL;
}

static const char *address_with(const RiftEditor *editor, const RiftSecret *secret, RiftArena *arena)
{
	return rift_format(arena, "http://127.0.0.1:%u/%s/", editor->port, secret->text).data;
}

RiftEditor *rift_editor_open(const char *folder, uint16_t port, RiftTask *task)
{
	RiftEditor *editor = RIFT_NEW(&task->arena, RiftEditor, 1);
	editor->session = (RiftSession){.drafts.top = rift_project_find(&task->arena, folder), .study.jobs = task->jobs};
	if (!editor->session.drafts.top)
	{
		rift_report_no_project(folder, task);
		return NULL;
	}
	if (!rift_secret_make(&editor->token) || !rift_secret_make(&editor->ticket) ||
	    !listen_on(editor, port, &task->arena))
	{
		rift_help(task,
		          rift_report(task, RIFT_DIAG_CANNOT_WRITE, (RiftPlace){0}, "cannot listen on 127.0.0.1:%u", port),
		          "another program may have that port; without `--port`, a free one is taken");
		return NULL;
	}
	rift_recovery_restore(&editor->session.recovery, &editor->session.drafts);
	editor->address = address_with(editor, &editor->token, &task->arena);
	editor->ticket_address = address_with(editor, &editor->ticket, &task->arena);
	return editor;
}

const char *rift_editor_address(const RiftEditor *editor)
{
	return editor->address;
}

bool rift_editor_show(RiftEditor *editor)
{
	editor->has_ticket = rift_open_in_browser(editor->ticket_address);
	return editor->has_ticket;
}

void rift_editor_serve(RiftEditor *editor)
{
	while (!editor->session.is_over && MHD_run_wait(editor->daemon, -1) == MHD_YES)
		continue;
	MHD_run_wait(editor->daemon, LAST_REPLY_MILLISECONDS);
	MHD_stop_daemon(editor->daemon);
	rift_study_free(&editor->session.study);
	rift_drafts_free(&editor->session.drafts);
}
