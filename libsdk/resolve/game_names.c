/* The bytes are a cache on the user's own machine, but one that is damaged must still not be read out of bounds. */
#include "resolve/game_names.h"

#include "base/buffer.h"

typedef struct Header
{
	uint64_t stamp;
	uint32_t count, slot_count, text_size, learned_size;
} Header;

/* Marks the kind of a name that the game uses and does not define. */
#define ONLY_USED 0x80000000u

struct RiftGameEntry
{
	/* 0 for a file, and otherwise the kind's index plus one. */
	uint32_t kind;
	uint32_t name_offset, name_size;
	uint32_t file;
};

typedef RIFT_ARRAY(RiftGameEntry) Entries;

static uint32_t kind_number(const RiftNameKind *kind)
{
	return kind ? kind->index + 1 : 0;
}

RiftStr rift_game_entry_name(const RiftGameNames *names, size_t entry)
{
	size_t offset = names->entries[entry].name_offset;
	return rift_str_slice(names->text, offset, offset + names->entries[entry].name_size);
}

bool rift_game_entry_is(const RiftGameNames *names, size_t entry, const RiftNameKind *kind)
{
	return names->entries[entry].kind == kind_number(kind);
}

size_t rift_game_entry_file(const RiftGameNames *names, size_t entry)
{
	return RIFT_MIN(names->entries[entry].file, entry);
}

/* The slot that holds the name's entry plus one, or the empty one where it would go. */
static size_t find_slot(const RiftGameNames *names, uint32_t kind, RiftStr name)
{
	size_t start = (size_t)rift_hash(name.data, name.size, kind);
	for (size_t step = 0; step < names->slot_count; step++)
	{
		size_t slot = (start + step) & (names->slot_count - 1), entry = names->slots[slot] - (size_t)1;
		if (entry >= names->count ||
		    (names->entries[entry].kind == kind && rift_str_equal(rift_game_entry_name(names, entry), name)))
			return slot;
	}
	return RIFT_NONE;
}

static size_t find_entry(const RiftGameNames *names, uint32_t kind, RiftStr name)
{
	size_t slot = find_slot(names, kind, name);
	size_t entry = slot == RIFT_NONE ? RIFT_NONE : names->slots[slot] - (size_t)1;
	return entry < names->count ? entry : RIFT_NONE;
}

size_t rift_game_find(const RiftGameNames *names, const RiftNameKind *kind, RiftStr name)
{
	return find_entry(names, kind_number(kind), name);
}

bool rift_game_knows(const RiftGameNames *names, const RiftNameKind *kind, RiftStr name)
{
	return rift_game_find(names, kind, name) != RIFT_NONE ||
	       find_entry(names, kind_number(kind) | ONLY_USED, name) != RIFT_NONE;
}

static void add_entry(Entries *entries, RiftBuffer *text, uint32_t kind, RiftStr name, size_t file)
{
	RIFT_PUSH(text->arena, entries, (RiftGameEntry){kind, (uint32_t)text->size, (uint32_t)name.size, (uint32_t)file});
	rift_append_str(text, name);
}

static RiftGameNames index_entries(const Entries *entries, RiftBuffer *text)
{
	RiftGameNames names = {.entries = entries->items, .count = entries->count, .text = rift_buffer_text(text)};
	for (names.slot_count = 2; names.slot_count < 2 * names.count;)
		names.slot_count *= 2;
	uint32_t *slots = RIFT_NEW(text->arena, uint32_t, names.slot_count);
	names.slots = slots;
	for (size_t i = 0; i < names.count; i++)
		slots[find_slot(&names, names.entries[i].kind, rift_game_entry_name(&names, i))] = (uint32_t)i + 1;
	return names;
}

static void add_undefined_names(Entries *entries, RiftBuffer *text, const RiftGameFile *files, size_t count)
{
	RiftArena *scratch = text->arena;
	RiftGameNames defined = index_entries(entries, text);
	RiftTable seen = {0};
	RIFT_ARRAY(RiftUse) undefined = {0};
	for (const RiftGameFile *file = files; file < files + count; file++)
		for (size_t i = 0; i < file->summary->uses.count; i++)
		{
			RiftUse use = file->summary->uses.items[i];
			use.name = use.kind ? use.name : rift_vfs_key(scratch, use.name);
			if (!use.name.size || rift_game_find(&defined, use.kind, use.name) != RIFT_NONE)
				continue;
			RiftStr key = rift_format(scratch, "%u %.*s", (unsigned)kind_number(use.kind), RIFT_STR_ARG(use.name));
			if (rift_table_add_new(scratch, &seen, key))
				RIFT_PUSH(scratch, &undefined, use);
		}
	for (size_t i = 0; i < undefined.count; i++)
		add_entry(entries, text, kind_number(undefined.items[i].kind) | ONLY_USED, undefined.items[i].name, 0);
}

RiftStr rift_game_names_write(RiftArena *arena, uint64_t stamp, const RiftGameFile *files, size_t count,
                              RiftStr learned)
{
	RiftArena scratch = {0};
	Entries entries = {0};
	RiftBuffer text = {.arena = &scratch};
	for (const RiftGameFile *file = files; file < files + count; file++)
	{
		size_t own = entries.count;
		add_entry(&entries, &text, 0, rift_vfs_key(&scratch, file->path), own);
		for (size_t i = 0; i < file->summary->definitions.count; i++)
			add_entry(&entries, &text, kind_number(file->summary->definitions.items[i].kind),
			          file->summary->definitions.items[i].name, own);
	}
	add_undefined_names(&entries, &text, files, count);
	RiftGameNames names = index_entries(&entries, &text);

	Header header = {stamp, (uint32_t)names.count, (uint32_t)names.slot_count, (uint32_t)text.size,
	                 (uint32_t)learned.size};
	RiftBuffer out = {.arena = arena};
	rift_append_bytes(&out, &header, sizeof header);
	rift_append_bytes(&out, names.entries, names.count * sizeof *names.entries);
	rift_append_bytes(&out, names.slots, names.slot_count * sizeof *names.slots);
	rift_append_str(&out, names.text);
	rift_append_str(&out, learned);
	memset(rift_append_room(&out, RIFT_READ_PADDING), 0, RIFT_READ_PADDING);
	rift_arena_free(&scratch);
	return rift_buffer_text(&out);
}

bool rift_game_names_open(RiftGameNames *names, RiftStr bytes, uint64_t stamp)
{
	static const char padding[RIFT_READ_PADDING];
	Header header;
	if (bytes.size < sizeof header)
		return false;
	memcpy(&header, bytes.data, sizeof header);
	uint64_t slots_at = sizeof header + (uint64_t)header.count * sizeof(RiftGameEntry);
	uint64_t text_at = slots_at + (uint64_t)header.slot_count * sizeof(uint32_t);
	uint64_t learned_at = text_at + header.text_size, padding_at = learned_at + header.learned_size;
	if (header.stamp != stamp || padding_at + sizeof padding != bytes.size ||
	    memcmp(bytes.data + padding_at, padding, sizeof padding) != 0)
		return false;
	*names = (RiftGameNames){.entries = (const RiftGameEntry *)(bytes.data + sizeof header),
	                         .count = header.count,
	                         .slots = (const uint32_t *)(bytes.data + slots_at),
	                         .slot_count = header.slot_count,
	                         .text = {bytes.data + text_at, header.text_size},
	                         .learned = {bytes.data + learned_at, header.learned_size}};
	return true;
}
