#include "base/output.h"

#include "base/file.h"
#include "base/path.h"

#include <errno.h>

void rift_report_unwritable(RiftTask *task, const char *path, int error)
{
	rift_report(task, RIFT_DIAG_CANNOT_WRITE, (RiftPlace){.file = rift_str(path)}, "cannot write `%s`: %s", path,
	            error == ESPIPE ? "It is a pipe or a device, not a file" : strerror(error));
}

static int make_parents(const char *path)
{
	RiftArena scratch = {0};
	RiftStr parent = rift_str_copy(&scratch, rift_path_folder(rift_str(path)));
	int error = parent.size && parent.size < strlen(path) ? rift_make_folders(parent.data) : 0;
	rift_arena_free(&scratch);
	return error;
}

int rift_make_folders(const char *path)
{
	if (rift_is_folder(path))
		return 0;
	int error = make_parents(path);
	if (!error)
		error = rift_os_make_folder(path);
	if (error == EEXIST)
		return rift_is_folder(path) ? 0 : ENOTDIR;
	return error;
}

/* The commit is a rename, which would put a plain file in the place of a device such as /dev/null. */
static int check_replaceable(const char *path)
{
	RiftFileInfo info;
	if (rift_path_name(rift_str(path)).size == 0)
		return EISDIR;
	if (rift_os_info(path, &info) != 0 || info.kind == RIFT_FILE_REGULAR)
		return 0;
	return info.kind == RIFT_FILE_FOLDER ? EISDIR : ESPIPE;
}

bool rift_output_open(RiftOutput *output, const char *path, RiftTask *task)
{
	*output = (RiftOutput){.path = path};
	int error = check_replaceable(path);
	if (!error)
		error = make_parents(path);
	if (!error)
		error = rift_os_draft(path, &output->draft);
	if (error)
		rift_report_unwritable(task, path, error);
	return !error;
}

static void keep_first_error(RiftOutput *output, int error)
{
	int none = 0;
	if (error)
		atomic_compare_exchange_strong(&output->error, &none, error);
}

void rift_output_write_at(RiftOutput *output, uint64_t offset, const void *bytes, size_t size)
{
	if (!rift_output_failed(output))
		keep_first_error(output, rift_os_write_at(&output->draft.file, offset, bytes, size));
}

void rift_output_append(RiftOutput *output, const void *bytes, size_t size)
{
	rift_output_write_at(output, output->end, bytes, size);
	output->end += size;
}

uint64_t rift_output_claim(RiftOutput *output, uint64_t size)
{
	output->end += size;
	if (!rift_output_failed(output))
		keep_first_error(output, rift_os_reserve(&output->draft.file, output->end));
	return output->end - size;
}

bool rift_output_failed(const RiftOutput *output)
{
	return output->error != 0;
}

bool rift_output_commit(RiftOutput *output, RiftTask *task)
{
	int error = output->error;
	if (error)
		rift_os_discard(&output->draft);
	else
		error = rift_os_commit(&output->draft, output->path);
	if (error)
		rift_report_unwritable(task, output->path, error);
	return !error;
}

void rift_output_discard(RiftOutput *output)
{
	rift_os_discard(&output->draft);
}

bool rift_file_write(const char *path, RiftStr content, RiftTask *task)
{
	RiftOutput output;
	if (!rift_output_open(&output, path, task))
		return false;
	rift_output_append(&output, content.data, content.size);
	return rift_output_commit(&output, task);
}
