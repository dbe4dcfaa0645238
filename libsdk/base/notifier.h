/* Being woken by the system when something in a folder may have changed. */
#ifndef RIFT_BASE_NOTIFIER_H
#define RIFT_BASE_NOTIFIER_H

#include <stddef.h>
#include <stdint.h>

#define RIFT_MAX_NOTIFIER_HANDLES 64

/* Zeroed hears nothing. It is only a hint: network drives stay silent, and a wait then takes all of its time. */
typedef struct RiftNotifier
{
	intptr_t handles[RIFT_MAX_NOTIFIER_HANDLES];
	size_t count;
} RiftNotifier;

/* Listens to these folders in place of the last. The first `top_count` are tops, and the rest lie below those. */
void rift_notifier_listen(RiftNotifier *notifier, const char *const *folders, size_t count, size_t top_count);
void rift_notifier_wait(RiftNotifier *notifier, double seconds);
void rift_notifier_close(RiftNotifier *notifier);

#endif
