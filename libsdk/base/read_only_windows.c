#include "base/read_only.h"

#include "base/wide_windows.h"

#include <stdlib.h>

void rift_make_read_only(const char *path)
{
	wchar_t *wide = rift_widen(path);
	if (wide)
		SetFileAttributesW(wide, FILE_ATTRIBUTE_READONLY);
	free(wide);
}
