#include "servers/lsp/uri.h"

#include "base/percent.h"
#include "base/utf8.h"

#define SCHEME RIFT_STR("file:")

static bool has_drive(RiftStr path)
{
	return path.size >= 2 && rift_is_letter(path.data[0]) && path.data[1] == ':';
}

static bool is_shared(RiftStr path)
{
	return rift_str_starts_with(path, RIFT_STR("//"));
}

/* Editors put up to four slashes before a drive or a server. */
static RiftStr without_authority(RiftStr path)
{
	if (rift_str_starts_with(path, RIFT_STR("//localhost/")))
		path = rift_str_slice(path, strlen("//localhost"), SIZE_MAX);
	size_t slashes = 0;
	while (slashes < path.size && path.data[slashes] == '/')
		slashes++;
	size_t kept = has_drive(rift_str_slice(path, slashes, SIZE_MAX)) ? 0 : slashes == 2 || slashes > 3 ? 2 : 1;
	return rift_str_slice(path, slashes - RIFT_MIN(kept, slashes), SIZE_MAX);
}

RiftStr rift_uri_path(RiftArena *arena, RiftStr uri)
{
	if (!rift_str_equal_nocase(rift_str_slice(uri, 0, SCHEME.size), SCHEME))
		return RIFT_STR("");
	RiftBuffer decoded = rift_percent_decode(arena, rift_str_slice(uri, SCHEME.size, SIZE_MAX));
	RiftStr path = without_authority(rift_buffer_text(&decoded));
	if (strlen(path.data) != path.size || (path.data[0] != '/' && !has_drive(path)))
		return RIFT_STR("");
	for (size_t i = 0; i < decoded.size && (has_drive(path) || is_shared(path)); i++)
		if (decoded.data[i] == '\\')
			decoded.data[i] = '/';
	while (path.size > 1 && path.data[path.size - 1] == '/')
		path.size--;
	return rift_str_copy(arena, path);
}

bool rift_uri_escapes_drive(RiftStr uri)
{
	size_t colon = strlen("file:///c");
	return rift_str_equal_nocase(rift_str_slice(uri, colon, colon + 3), RIFT_STR("%3A"));
}

RiftStr rift_uri_of_path(RiftArena *arena, RiftStr path, bool escapes_drive)
{
	RiftBuffer out = {.arena = arena};
	rift_append(&out, has_drive(path) ? "file:///" : is_shared(path) ? "file:" : "file://");
	size_t drive = has_drive(path) && !escapes_drive ? 2 : 0;
	rift_append_bytes(&out, path.data, drive);
	rift_append_uri_path(&out, rift_str_slice(path, drive, SIZE_MAX));
	return rift_buffer_text(&out);
}

static bool is_same_name(RiftStr a, RiftStr b, bool ignores_case)
{
	if (rift_str_equal(a, b) || !ignores_case)
		return rift_str_equal(a, b);
	RiftArena scratch = {0};
	bool is_same = rift_str_equal(rift_utf8_lower(&scratch, a), rift_utf8_lower(&scratch, b));
	rift_arena_free(&scratch);
	return is_same;
}

bool rift_path_below(RiftStr folder, RiftStr path, RiftStr *rest)
{
	bool ignores_case = has_drive(folder) || is_shared(folder);
	*rest = path;
	if (!folder.size)
		return false;
	if (rift_str_is(folder, "/"))
		folder.size = 0;
	for (RiftStr wanted, found; rift_str_split(&folder, '/', &wanted);)
		if (!rift_str_split(rest, '/', &found) || !is_same_name(wanted, found, ignores_case))
			return false;
	return true;
}

bool rift_is_same_path(RiftStr a, RiftStr b)
{
	RiftStr rest;
	return rift_path_below(a, b, &rest) && !rest.size;
}

bool rift_path_climb(RiftStr *path)
{
	size_t end = path->size, slashes = 0;
	for (size_t at = 0; at < path->size; at++)
		if (path->data[at] == '/')
		{
			end = at;
			slashes++;
		}
	if (end == path->size || end == 0 || (is_shared(*path) && slashes <= 3))
		return false;
	path->size = end;
	return true;
}
