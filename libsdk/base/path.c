#include "base/path.h"

RiftStr rift_path_name(RiftStr path)
{
	size_t start = path.size;
	while (start && !rift_is_separator(path.data[start - 1]))
		start--;
	return rift_str_slice(path, start, path.size);
}

RiftStr rift_path_folder(RiftStr path)
{
	size_t end = path.size - rift_path_name(path).size;
	bool is_root = end == 1 || (end == 3 && path.data[1] == ':');
	return rift_str_slice(path, 0, end && !is_root ? end - 1 : end);
}

RiftStr rift_path_extension(RiftStr path)
{
	for (size_t at = path.size; at && !rift_is_separator(path.data[at - 1]); at--)
		if (path.data[at - 1] == '.')
			return rift_str_slice(path, at - 1, path.size);
	return rift_str_slice(path, path.size, path.size);
}

RiftStr rift_path_stem(RiftStr path)
{
	RiftStr name = rift_path_name(path);
	return rift_str_slice(name, 0, name.size - rift_path_extension(name).size);
}

bool rift_path_has_extension(RiftStr path, const char *extension)
{
	return rift_str_ends_with_nocase(path, rift_str(extension));
}

bool rift_path_has_extension_among(RiftStr path, const char *extensions)
{
	for (RiftStr rest = rift_str(extensions), extension; rift_str_split(&rest, ' ', &extension);)
		if (rift_str_ends_with_nocase(path, extension))
			return true;
	return false;
}

bool rift_path_is_absolute(RiftStr path)
{
	return (path.size > 0 && rift_is_separator(path.data[0])) || (path.size > 1 && path.data[1] == ':');
}

bool rift_is_device_name(RiftStr name)
{
	RiftStr stem = rift_str_slice(name, 0, rift_str_find(name, RIFT_STR(".")));
	while (rift_str_ends_with(stem, RIFT_STR(" ")))
		stem.size--;
	return rift_str_is_among_nocase(stem, "con prn aux nul conin$ conout$") ||
	       (rift_str_is_among_nocase(rift_str_slice(stem, 0, 3), "com lpt") &&
	        rift_str_is_among(rift_str_slice(stem, 3, SIZE_MAX), "0 1 2 3 4 5 6 7 8 9 ¹ ² ³"));
}

bool rift_path_within(RiftStr part, RiftStr path)
{
	return rift_str_starts_with_nocase(path, part) &&
	       (part.size == 0 || path.size == part.size || path.data[part.size] == '/');
}

RiftStr rift_path_join(RiftArena *arena, RiftStr folder, RiftStr name)
{
	size_t start = folder.size + (folder.size && !rift_is_separator(folder.data[folder.size - 1]));
	char *joined = RIFT_NEW_RAW(arena, char, start + name.size + 1);
	if (folder.size)
	{
		joined[start - 1] = '/';
		memcpy(joined, folder.data, folder.size);
	}
	if (name.size)
		memcpy(joined + start, name.data, name.size);
	joined[start + name.size] = 0;
	return (RiftStr){joined, start + name.size};
}

bool rift_path_normalize(RiftArena *arena, RiftStr relative, RiftStr *normal)
{
	if (rift_path_is_absolute(relative) || (relative.size && memchr(relative.data, 0, relative.size)))
		return false;
	char *text = RIFT_NEW_RAW(arena, char, relative.size + 1);
	size_t size = 0;
	for (size_t start = 0, end = 0; start < relative.size; start = ++end)
	{
		while (end < relative.size && !rift_is_separator(relative.data[end]))
			end++;
		RiftStr part = rift_str_slice(relative, start, end);
		if (rift_str_is(part, ".."))
		{
			if (size == 0)
				return false;
			while (size && text[--size] != '/')
				continue;
		}
		else if (part.size && !rift_str_is(part, "."))
		{
			if (size)
				text[size++] = '/';
			memcpy(text + size, part.data, part.size);
			size += part.size;
		}
	}
	text[size] = 0;
	*normal = (RiftStr){text, size};
	return !rift_path_is_absolute(*normal);
}
