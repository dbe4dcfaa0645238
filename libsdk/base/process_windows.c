#include "base/process.h"

#include "base/file.h"
#include "base/wide_windows.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>
#include <wchar.h>

#define CONSOLE_BUFFER_SIZE (1 << 20)

const char *rift_narrow_into(RiftArena *arena, const wchar_t *wide)
{
	char *narrow = rift_narrow(wide);
	if (!narrow)
		rift_out_of_memory();
	RiftStr copy = rift_str_copy(arena, rift_str(narrow));
	free(narrow);
	return copy.data;
}

static HANDLE console_of(FILE *stream, DWORD *mode)
{
	HANDLE handle = (HANDLE)_get_osfhandle(_fileno(stream)); /* NOLINT(performance-no-int-to-ptr) */
	return GetConsoleMode(handle, mode) ? handle : NULL;
}

static void prepare_stream(FILE *stream)
{
	_setmode(_fileno(stream), _O_BINARY);
	DWORD mode;
	HANDLE console = console_of(stream, &mode);
	if (!console)
		return;
	SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
	/* With no buffer a console is sent one byte at a time, which is slow and breaks every character past ASCII. */
	setvbuf(stream, NULL, _IOFBF, CONSOLE_BUFFER_SIZE);
}

/* The console outlives the program, and the next one to run there expects the code page that it had. */
static UINT former_code_page;

static void restore_code_page(void)
{
	fflush(NULL);
	SetConsoleOutputCP(former_code_page);
}

/*
 * Completion in PowerShell gives "my mod\", whose last quote Windows takes for an escaped one. Where what is quoted
 * can only be a folder, this doubles the backslash.
 */
static const wchar_t *with_folders_closed(RiftArena *arena, const wchar_t *line)
{
	wchar_t *mended = RIFT_NEW(arena, wchar_t, 2 * wcslen(line) + 1), *end = mended;
	const wchar_t *quoted = NULL;
	size_t backslashes = 0;
	for (; *line; backslashes = *line == L'\\' ? backslashes + 1 : 0, *end++ = *line++)
	{
		if (*line != L'"')
			continue;
		if (backslashes % 2 == 0)
			quoted = quoted ? NULL : end + 1;
		else if (quoted && (!line[1] || (line[1] == L' ' && rift_is_folder(rift_narrow_into(arena, quoted)))))
		{
			*end++ = L'\\';
			quoted = NULL;
		}
	}
	return mended;
}

const char **rift_process_start(RiftArena *arena, int *argc, char **argv)
{
	/* It is in the ANSI code page, which cannot hold every path. */
	(void)argv;
	former_code_page = GetConsoleOutputCP();
	if (SetConsoleOutputCP(CP_UTF8))
		atexit(restore_code_page);
	prepare_stream(stdout);
	prepare_stream(stderr);

	wchar_t **wide = CommandLineToArgvW(with_folders_closed(arena, GetCommandLineW()), argc);
	if (!wide)
		rift_out_of_memory();
	const char **arguments = RIFT_NEW(arena, const char *, (size_t)*argc);
	for (int i = 0; i < *argc; i++)
		arguments[i] = rift_narrow_into(arena, wide[i]);
	LocalFree(wide);
	return arguments;
}

const char *rift_environment(RiftArena *arena, const char *name)
{
	wchar_t *wide_name = rift_widen(name);
	const wchar_t *value = wide_name ? _wgetenv(wide_name) : NULL;
	free(wide_name);
	return value && *value ? rift_narrow_into(arena, value) : NULL;
}

const char *rift_path_for_library(RiftArena *arena, const char *path)
{
	wchar_t *wide = rift_long_path(path);
	if (!wide)
		rift_out_of_memory();
	const char *prefixed = rift_narrow_into(arena, wide);
	free(wide);
	return prefixed;
}

bool rift_is_terminal(FILE *stream)
{
	DWORD mode;
	return console_of(stream, &mode) != NULL;
}

/* It runs on a thread of its own, and the next handler ends the program. A closed console allows five seconds. */
static BOOL WINAPI delay_ending(DWORD request)
{
	(void)request;
	Sleep(4500);
	return FALSE;
}

void rift_hold_interrupts(bool are_held)
{
	SetConsoleCtrlHandler(delay_ending, are_held);
}

bool rift_owns_console(void)
{
	DWORD processes[2];
	return rift_is_terminal(stdin) && rift_is_terminal(stdout) && GetConsoleProcessList(processes, 2) == 1;
}

const char *rift_system_folder(RiftArena *arena, RiftUserFolder folder)
{
	return rift_environment(arena, folder == RIFT_CACHE_FOLDER ? "LOCALAPPDATA" : "APPDATA");
}
