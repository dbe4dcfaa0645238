/* The files of an installed game and the names that they define, as one block of bytes that is read in place. */
#ifndef RIFT_RESOLVE_GAME_NAMES_H
#define RIFT_RESOLVE_GAME_NAMES_H

#include "schema/summary.h"

typedef struct RiftGameEntry RiftGameEntry;

/* Each file is an entry, followed by one for each name that it defines. Names that are only used come last. */
typedef struct RiftGameNames
{
	const RiftGameEntry *entries;
	size_t count;
	const uint32_t *slots;
	size_t slot_count;
	RiftStr text;
	/* What the game's files use that its schema lacks, in the schema language, with the padding of a file. */
	RiftStr learned;
} RiftGameNames;

typedef struct RiftGameFile
{
	RiftStr path;
	const RiftSummary *summary;
} RiftGameFile;

RiftStr rift_game_names_write(RiftArena *arena, uint64_t stamp, const RiftGameFile *files, size_t count,
                              RiftStr learned);
/* False if the bytes, which must be aligned to 8, are not whole or have another stamp. They are not copied. */
bool rift_game_names_open(RiftGameNames *names, RiftStr bytes, uint64_t stamp);

/* The entry, or RIFT_NONE. With a NULL kind, `name` is a path as rift_vfs_key spells it. */
size_t rift_game_find(const RiftGameNames *names, const RiftNameKind *kind, RiftStr name);
/* Whether the game defines the name, or its own files use it: then it is built in, or not the modder's mistake. */
bool rift_game_knows(const RiftGameNames *names, const RiftNameKind *kind, RiftStr name);
bool rift_game_entry_is(const RiftGameNames *names, size_t entry, const RiftNameKind *kind);
RiftStr rift_game_entry_name(const RiftGameNames *names, size_t entry);
/* The entry of the file that defines a name. A file's is its own. */
size_t rift_game_entry_file(const RiftGameNames *names, size_t entry);

#endif
