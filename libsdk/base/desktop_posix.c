/* NOLINTNEXTLINE(bugprone-reserved-identifier): asks the C library for POSIX. */
#define _POSIX_C_SOURCE 200809L
#include "base/desktop.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/random.h>

extern char **environ;

bool rift_secret_bytes(void *bytes, size_t size)
{
	return getentropy(bytes, size) == 0;
}

const void *rift_loopback_address(RiftArena *arena, uint16_t port)
{
	struct sockaddr_in address = {
	    .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
	return rift_alloc_copy(arena, &address, 1, sizeof address);
}

/* In a process group of its own, so that the Ctrl+C which ends riftmod leaves the browser open. */
bool rift_open_in_browser(const char *address)
{
	char program[] = "xdg-open", *arguments[] = {program, (char *)address, NULL};
	posix_spawn_file_actions_t streams;
	posix_spawnattr_t attributes;
	pid_t child;
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
	posix_spawn_file_actions_init(&streams);
	for (int stream = 0; stream < 3; stream++)
		posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
	int error = posix_spawnp(&child, program, &streams, &attributes, arguments, environ);
	posix_spawn_file_actions_destroy(&streams);
	posix_spawnattr_destroy(&attributes);
	return error == 0;
}
