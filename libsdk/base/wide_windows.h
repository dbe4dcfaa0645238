/* Between UTF-8 and the UTF-16 that Windows speaks. */
#ifndef RIFT_BASE_WIDE_WINDOWS_H
#define RIFT_BASE_WIDE_WINDOWS_H

#include "base/memory.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* The caller frees the results, which are NULL without memory. */
wchar_t *rift_widen(const char *text);
char *rift_narrow(const wchar_t *text);
/* Absolute and prefixed with \\?\, which lifts the limit of 260 characters. It has room for two more characters. */
wchar_t *rift_long_path(const char *path);

const char *rift_narrow_into(RiftArena *arena, const wchar_t *wide);

#endif
