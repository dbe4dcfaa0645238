/* NOLINTNEXTLINE(bugprone-reserved-identifier): asks the C library for POSIX. */
#define _POSIX_C_SOURCE 200809L
#include "base/notifier.h"

#include <poll.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/inotify.h>
#endif

/* Closing the descriptor takes milliseconds, so it is kept, and with it the folders of earlier calls. */
void rift_notifier_listen(RiftNotifier *notifier, const char *const *folders, size_t count, size_t top_count)
{
	(void)top_count;
#ifdef __linux__
	if (notifier->count == 0 && (notifier->handles[0] = inotify_init1(IN_CLOEXEC)) >= 0)
		notifier->count = 1;
	/* A write counts once its file is closed, and so is whole. */
	for (size_t i = 0; i < count && notifier->count; i++)
		inotify_add_watch((int)notifier->handles[0], folders[i], IN_CLOSE_WRITE | IN_MOVED_TO);
#else
	(void)notifier, (void)folders, (void)count;
#endif
}

void rift_notifier_wait(RiftNotifier *notifier, double seconds)
{
	struct pollfd events = {.fd = notifier->count ? (int)notifier->handles[0] : -1, .events = POLLIN};
	char unread[4096];
	int milliseconds = (int)(seconds * 1000);
	while (poll(&events, 1, milliseconds) > 0 && read(events.fd, unread, sizeof unread) > 0)
		milliseconds = 0;
}

void rift_notifier_close(RiftNotifier *notifier)
{
	if (notifier->count)
		close((int)notifier->handles[0]);
	notifier->count = 0;
}
