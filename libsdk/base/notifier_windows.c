#include "base/notifier.h"

#include "base/wide_windows.h"

#include <stdlib.h>

static HANDLE handle_at(const RiftNotifier *notifier, size_t index)
{
	return (HANDLE)notifier->handles[index]; /* NOLINT(performance-no-int-to-ptr) */
}

void rift_notifier_listen(RiftNotifier *notifier, const char *const *folders, size_t count, size_t top_count)
{
	(void)count;
	rift_notifier_close(notifier);
	for (size_t i = 0; i < top_count && notifier->count < RIFT_MAX_NOTIFIER_HANDLES; i++)
	{
		wchar_t *folder = rift_widen(folders[i]);
		DWORD changes = FILE_NOTIFY_CHANGE_LAST_WRITE | FILE_NOTIFY_CHANGE_FILE_NAME;
		HANDLE handle = folder ? FindFirstChangeNotificationW(folder, TRUE, changes) : INVALID_HANDLE_VALUE;
		if (handle != INVALID_HANDLE_VALUE)
			notifier->handles[notifier->count++] = (intptr_t)handle;
		free(folder);
	}
}

void rift_notifier_wait(RiftNotifier *notifier, double seconds)
{
	HANDLE handles[RIFT_MAX_NOTIFIER_HANDLES];
	DWORD milliseconds = (DWORD)(seconds * 1000);
	for (size_t i = 0; i < notifier->count; i++)
		handles[i] = handle_at(notifier, i);
	DWORD woken = WaitForMultipleObjects((DWORD)notifier->count, handles, FALSE, milliseconds) - WAIT_OBJECT_0;
	if (woken < notifier->count ? !FindNextChangeNotification(handles[woken]) : woken != WAIT_TIMEOUT)
		Sleep(milliseconds);
}

void rift_notifier_close(RiftNotifier *notifier)
{
	while (notifier->count)
		FindCloseChangeNotification(handle_at(notifier, --notifier->count));
}
