/* Between UTF-8 and the UTF-16 that Windows speaks. The caller frees the results, which are NULL without memory. */
#ifndef RIFT_BASE_WIDE_WINDOWS_H
#define RIFT_BASE_WIDE_WINDOWS_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

wchar_t *rift_widen(const char *text);
char *rift_narrow(const wchar_t *text);

#endif
