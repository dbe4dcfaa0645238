#ifndef RIFT_BASE_READ_ONLY_H
#define RIFT_BASE_READ_ONLY_H

/* Marks a file so that an editor will not save over it. Where the system cannot, the file stays as it is. */
void rift_make_read_only(const char *path);

#endif
