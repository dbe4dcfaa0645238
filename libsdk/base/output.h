/* Files that appear whole or not at all. */
#ifndef RIFT_BASE_OUTPUT_H
#define RIFT_BASE_OUTPUT_H

#include "base/os.h"
#include "base/task.h"

typedef struct RiftOutput
{
	const char *path;
	RiftDraft draft;
	atomic_int error;
	/* Where rift_output_append writes next. */
	uint64_t end;
} RiftOutput;

/* Makes missing folders. After a true result, finish with rift_output_commit or rift_output_discard. */
bool rift_output_open(RiftOutput *output, const char *path, RiftTask *task);

/* A failed write makes later ones do nothing, and the commit reports it. */
void rift_output_append(RiftOutput *output, const void *bytes, size_t size);
/* Claims the next `size` bytes for rift_output_write_at, and returns their offset. */
uint64_t rift_output_claim(RiftOutput *output, uint64_t size);
/* Any number of threads may call this at once. */
void rift_output_write_at(RiftOutput *output, uint64_t offset, const void *bytes, size_t size);
bool rift_output_failed(const RiftOutput *output);

bool rift_output_commit(RiftOutput *output, RiftTask *task);
void rift_output_discard(RiftOutput *output);

/* Open, append and commit. */
bool rift_file_write(const char *path, RiftStr content, RiftTask *task);
/* With its parents. Gives 0 or an errno value. */
int rift_make_folders(const char *path);
void rift_report_unwritable(RiftTask *task, const char *path, int error);

#endif
