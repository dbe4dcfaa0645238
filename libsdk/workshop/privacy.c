#include "workshop/privacy.h"

#include "base/path.h"

enum
{
	/* As on Windows. */
	LONGEST_PATH = 260,
	/* A folder such as `/mod` could be anything's name. */
	SHORTEST_TELLING_TOP = 8
};

static bool is_name_character(char c)
{
	return rift_is_letter(c) || rift_is_digit(c) || c == '_' || c == '-' || c == '.' || c == '%';
}

/* Where the absolute path starts whose first name is at `at`, or SIZE_MAX if that is not the first name of one. */
static size_t root_before(RiftStr bytes, size_t at)
{
	size_t start = at;
	while (start && rift_is_separator(bytes.data[start - 1]))
		start--;
	if (start == at)
		return SIZE_MAX;
	if (start >= 2 && bytes.data[start - 1] == ':' && is_name_character(bytes.data[start - 2]) &&
	    (start == 2 || !is_name_character(bytes.data[start - 3])))
		return start - 2;
	/* Two slashes start a host's name or a comment, and three follow `file:`. */
	bool is_posix = bytes.data[start] == '/' && at - start != 2;
	return is_posix && (!start || !is_name_character(bytes.data[start - 1])) ? start : SIZE_MAX;
}

static RiftStr path_at(RiftStr bytes, size_t start)
{
	RiftStr path = rift_str_slice(bytes, start, start + LONGEST_PATH);
	/* An apostrophe may be part of a name. */
	const char *ends = start && bytes.data[start - 1] == '\'' ? "'\"<>|;" : "\"<>|;";
	size_t size = 0;
	while (size < path.size && (unsigned char)path.data[size] >= ' ' && !strchr(ends, path.data[size]))
		size++;
	return rift_str_slice(path, 0, size);
}

static void find_below(RiftArena *arena, RiftStr bytes, RiftStr folder, bool needs_drive, RiftStrList *paths)
{
	for (size_t from = 0, found; (found = rift_str_find(rift_str_slice(bytes, from, SIZE_MAX), folder)) != SIZE_MAX;)
	{
		size_t start = root_before(bytes, from + found);
		from += found + folder.size;
		if (start != SIZE_MAX && from < bytes.size && rift_is_separator(bytes.data[from]) &&
		    !(needs_drive && rift_is_separator(bytes.data[start])))
			RIFT_PUSH(arena, paths, path_at(bytes, start));
	}
}

RiftStrList rift_find_private_paths(RiftArena *arena, RiftStr bytes, RiftStr top)
{
	RiftStrList paths = {0};
	find_below(arena, bytes, RIFT_STR("Users"), false, &paths);
	/* Windows takes any letter case. With no drive, `/users/` is more likely part of a web address. */
	find_below(arena, bytes, RIFT_STR("users"), true, &paths);
	find_below(arena, bytes, RIFT_STR("home"), false, &paths);
	size_t root_size = rift_str_find(top, RIFT_STR("/")) + 1;
	if (top.size >= SHORTEST_TELLING_TOP)
		find_below(arena, bytes, rift_str_slice(top, root_size, SIZE_MAX), false, &paths);
	return paths;
}

RiftStr rift_telling_part(RiftStr path)
{
	size_t root = path.size > 1 && path.data[1] == ':' ? 2 : 0;
	while (root < path.size && rift_is_separator(path.data[root]))
		root++;
	RiftStr names = rift_str_slice(path, root, SIZE_MAX), folders = rift_path_folder(names);
	/* In `/home/ada.lee` the last name is the user's own. */
	bool names_a_file = rift_path_extension(names).size && rift_path_folder(folders).size;
	return names_a_file ? folders : names;
}
