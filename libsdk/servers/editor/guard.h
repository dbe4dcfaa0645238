/* Who may talk to the editor: only its own page, in a browser that has been given the address. */
#ifndef RIFT_SERVERS_EDITOR_GUARD_H
#define RIFT_SERVERS_EDITOR_GUARD_H

#include "base/str.h"

#define RIFT_SECRET_LENGTH 32

/* Hexadecimal digits, ending in a NUL. */
typedef struct RiftSecret
{
	char text[RIFT_SECRET_LENGTH + 1];
} RiftSecret;

bool rift_secret_make(RiftSecret *secret);
/* Whether a URL's path starts with `/SECRET/`. The time that it takes says nothing of how much matched. */
bool rift_secret_opens(const RiftSecret *secret, RiftStr path, RiftStr *rest);

/* A name that another site has pointed at this machine shows in Host, and that site's requests in Origin. */
bool rift_is_own_host(RiftStr host, uint16_t port);
bool rift_is_own_origin(RiftStr origin, RiftStr host);

#endif
