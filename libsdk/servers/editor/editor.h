/* The item editor: a page for the browser, and the server on this machine that does its work. */
#ifndef RIFT_SERVERS_EDITOR_EDITOR_H
#define RIFT_SERVERS_EDITOR_EDITOR_H

#include "base/task.h"

typedef struct RiftEditor RiftEditor;

/*
 * For the project that `folder` is or lies in, listening on loopback. Port 0 is any free one. It lives in the task's
 * arena. NULL after reporting.
 */
RiftEditor *rift_editor_open(const char *folder, uint16_t port, RiftTask *task);
/* It holds the token, without which nothing is answered. */
const char *rift_editor_address(const RiftEditor *editor);
/* False if no browser could be started. */
bool rift_editor_show(RiftEditor *editor);
/* Answers requests on this thread until the page asks it to stop, and then frees all that it holds. */
void rift_editor_serve(RiftEditor *editor);

#endif
