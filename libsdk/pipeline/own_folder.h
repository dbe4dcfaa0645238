/* An output that is a folder. It holds a record of what riftmod wrote, and nothing else in it is ever touched. */
#ifndef RIFT_PIPELINE_OWN_FOLDER_H
#define RIFT_PIPELINE_OWN_FOLDER_H

#include "base/task.h"

typedef struct RiftFolderFile
{
	/* Relative, and normalized. */
	RiftStr path;
	RiftStr content;
} RiftFolderFile;

typedef RIFT_ARRAY(RiftFolderFile) RiftFolderFiles;

bool rift_is_own_folder(const char *folder);
/*
 * The folder must be new, empty or one of these. The files of the last run that are no longer wanted are removed.
 * Nothing is changed if a file that someone has added or edited would be lost. False after reporting.
 */
bool rift_write_own_folder(const char *folder, RiftFolderFiles files, RiftTask *task);

#endif
