/* What serving a page to this machine's own user needs of the system. */
#ifndef RIFT_BASE_DESKTOP_H
#define RIFT_BASE_DESKTOP_H

#include "base/memory.h"

/* At most 256 bytes that nobody can guess. */
bool rift_secret_bytes(void *bytes, size_t size);
/* The `struct sockaddr` of 127.0.0.1. With port 0 the system picks a free one. */
const void *rift_loopback_address(RiftArena *arena, uint16_t port);
/* Does not wait for the browser. False if none could be started. */
bool rift_open_in_browser(const char *address);

#endif
