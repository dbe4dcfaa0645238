#include "base/desktop.h"

#include "base/wide_windows.h"

#include <bcrypt.h>
#include <shellapi.h>
#include <stdlib.h>
#include <winsock2.h>

/* ShellExecute gives an error's number up to this, and more on success. */
#define LAST_SHELL_ERROR 32

bool rift_secret_bytes(void *bytes, size_t size)
{
	return BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}

const void *rift_loopback_address(RiftArena *arena, uint16_t port)
{
	struct sockaddr_in address = {
	    .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
	return rift_alloc_copy(arena, &address, 1, sizeof address);
}

bool rift_open_in_browser(const char *address)
{
	wchar_t *wide = rift_widen(address);
	bool is_open = wide && (INT_PTR)ShellExecuteW(NULL, L"open", wide, NULL, NULL, SW_SHOWNORMAL) > LAST_SHELL_ERROR;
	free(wide);
	return is_open;
}
