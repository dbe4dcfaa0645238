#include "base/builtin.h"

RiftStr rift_builtin_text(const char *path)
{
	for (size_t i = 0; i < rift_builtin_file_count; i++)
		if (rift_str_is(rift_builtin_files[i].path, path))
			return rift_builtin_files[i].content;
	return (RiftStr){0};
}
