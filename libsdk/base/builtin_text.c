#include "base/builtin.h"

#include "base/table.h"

RiftStr rift_builtin_text(const char *path)
{
	for (size_t i = 0; i < rift_builtin_file_count; i++)
		if (rift_str_is(rift_builtin_files[i].path, path))
			return rift_builtin_files[i].content;
	return (RiftStr){0};
}

uint64_t rift_builtin_hash(const char *prefix, uint64_t seed)
{
	for (const RiftBuiltinFile *file = rift_builtin_files; file < rift_builtin_files + rift_builtin_file_count; file++)
		if (rift_str_starts_with(file->path, rift_str(prefix)))
			seed = rift_hash(file->content.data, file->content.size, seed);
	return seed;
}
