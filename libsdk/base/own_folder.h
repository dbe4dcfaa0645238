/* An output that is a folder. It holds a record of what riftmod wrote, and nothing else in it is ever touched. */
#ifndef RIFT_BASE_OWN_FOLDER_H
#define RIFT_BASE_OWN_FOLDER_H

#include "base/task.h"

#define RIFT_OWN_FOLDER_RECORD ".riftmod-files"

/* Its bytes come from `write`, or else from `copy_of`, or else from `content`. */
typedef struct RiftFolderFile
{
	/* Relative, and normalized. */
	RiftStr path;
	RiftStr content;
	/* A file on disk, of any size. */
	const char *copy_of;
	/* Makes the file at `path`. It is called in the order of the files. False after reporting. */
	bool (*write)(void *context, const char *path, RiftTask *task);
	void *context;
	/* Another program rewrites it, so a change to it is not someone's work. */
	bool is_volatile;
} RiftFolderFile;

typedef RIFT_ARRAY(RiftFolderFile) RiftFolderFiles;

bool rift_is_own_folder(const char *folder);
/* Whether it is new, empty or one of these. */
bool rift_may_own_folder(const char *folder);
/*
 * The folder must be such a one. The files of the last run that are no longer wanted are removed.
 * Nothing is changed if a file that someone has added or edited would be lost, if a link leads out of the folder, or if
 * one of the new files cannot be made or put in place. A file that is the same as before is left alone. False after
 * reporting.
 */
bool rift_write_own_folder(const char *folder, RiftFolderFiles files, RiftTask *task);

#endif
