/* `riftmod fmt`: every brace file and Ogre script below a path, laid out in the standard way. */
#ifndef RIFT_PIPELINE_FORMAT_H
#define RIFT_PIPELINE_FORMAT_H

#include "base/task.h"

typedef struct RiftFormatResult
{
	size_t file_count;
	/* Those whose layout was not the standard one, each starting with the path that was given. */
	RiftStrList changed;
} RiftFormatResult;

/* Adds to `result`. A file with a syntax error is reported and left alone. */
void rift_format_files(const char *path, bool writes, RiftFormatResult *result, RiftTask *task);

#endif
