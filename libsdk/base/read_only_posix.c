#include "base/read_only.h"

#include <sys/stat.h>

void rift_make_read_only(const char *path)
{
	chmod(path, S_IRUSR | S_IRGRP | S_IROTH);
}
