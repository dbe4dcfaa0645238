/* NOLINTNEXTLINE(bugprone-reserved-identifier): asks the C library for POSIX. */
#define _POSIX_C_SOURCE 200809L
#include "base/process.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

const char **rift_process_start(RiftArena *arena, int *argc, char **argv)
{
	/* A write past the user's limit on file size then fails like one to a full disk. */
	signal(SIGXFSZ, SIG_IGN); /* NOLINT(performance-no-int-to-ptr) */
	return rift_alloc_copy(arena, argv, (size_t)*argc, sizeof *argv);
}

const char *rift_environment(RiftArena *arena, const char *name)
{
	const char *value = getenv(name);
	return value && *value ? rift_str_copy(arena, rift_str(value)).data : NULL;
}

const char *rift_path_for_library(RiftArena *arena, const char *path)
{
	(void)arena;
	return path;
}

bool rift_is_terminal(FILE *stream)
{
	return isatty(fileno(stream));
}

bool rift_owns_console(void)
{
	return false;
}

void rift_hold_interrupts(bool are_held)
{
	sigset_t interrupts;
	sigemptyset(&interrupts);
	sigaddset(&interrupts, SIGINT);
	sigaddset(&interrupts, SIGTERM);
	sigaddset(&interrupts, SIGHUP);
	pthread_sigmask(are_held ? SIG_BLOCK : SIG_UNBLOCK, &interrupts, NULL);
}

const char *rift_system_folder(RiftArena *arena, RiftUserFolder folder)
{
	bool is_cache = folder == RIFT_CACHE_FOLDER;
	const char *chosen = rift_environment(arena, is_cache ? "XDG_CACHE_HOME" : "XDG_CONFIG_HOME");
	const char *home = rift_environment(arena, "HOME");
	return chosen || !home ? chosen : rift_format(arena, "%s/%s", home, is_cache ? ".cache" : ".config").data;
}
