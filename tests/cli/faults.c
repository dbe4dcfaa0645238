/*
 * Preloaded into riftmod, this spoils one of the calls that change the disk. FAULT_AT is the call's number, from 1.
 * FAULT is `kill`, `interrupt`, `full` (no call that needs room works from then on) or `locked` (that call alone is
 * refused). When the fault strikes, the file FAULT_MARK is made.
 */
/* NOLINTNEXTLINE(bugprone-reserved-identifier): asks the C library for RTLD_NEXT and fallocate. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *setting(const char *name)
{
	const char *value = getenv(name);
	return value ? value : "";
}

static bool fails(bool needs_room)
{
	static atomic_long calls;
	long past = ++calls - strtol(setting("FAULT_AT"), NULL, 10);
	const char *fault = setting("FAULT");
	if (past == 0)
		close(creat(setting("FAULT_MARK"), 0600));
	if (past == 0 && strcmp(fault, "kill") == 0)
		raise(SIGKILL);
	if (past == 0 && strcmp(fault, "interrupt") == 0)
		return raise(SIGTERM) != 0;
	bool is_full = strcmp(fault, "full") == 0;
	if (is_full ? past < 0 || !needs_room : past != 0)
		return false;
	errno = is_full ? ENOSPC : EACCES;
	return true;
}

#define UNLESS_SPOILED(needs_room, call, ...) \
	(fails(needs_room) ? -1 : (__extension__(__typeof__(&(call))) dlsym(RTLD_NEXT, #call))(__VA_ARGS__))

ssize_t pwrite(int fd, const void *buf, size_t n, off_t offset)
{
	return UNLESS_SPOILED(true, pwrite, fd, buf, n, offset);
}

int fallocate(int fd, int mode, off_t offset, off_t len)
{
	return UNLESS_SPOILED(true, fallocate, fd, mode, offset, len);
}

int linkat(int fromfd, const char *from, int tofd, const char *to, int flags)
{
	return UNLESS_SPOILED(true, linkat, fromfd, from, tofd, to, flags);
}

int mkdir(const char *path, mode_t mode)
{
	return UNLESS_SPOILED(true, mkdir, path, mode);
}

int rename(const char *old, const char *new)
{
	return UNLESS_SPOILED(false, rename, old, new);
}
