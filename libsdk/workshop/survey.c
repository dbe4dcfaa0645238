#include "workshop/survey.h"

#include "base/path.h"
#include "workshop/privacy.h"

#define OPAQUE_KINDS ".terrain .nxs .dds .png .ogg .wav"

enum
{
	PIECE_SIZE = 1 << 20,
	LONGEST_NAME = 255,
	/* Each piece is read with the end of the last, so that no name or path is cut in two. */
	OVERLAP = 2 * LONGEST_NAME
};

typedef struct Surveyor
{
	RiftParcels parcels;
	RiftSurvey *survey;
	RiftTask *task;
	char *rooms;
	/* One for each worker. */
	RiftArena *arenas;
} Surveyor;

static RiftStr lowered(RiftStr name, char room[LONGEST_NAME])
{
	name.size = RIFT_MIN(name.size, (size_t)LONGEST_NAME);
	for (size_t i = 0; i < name.size; i++)
		room[i] = rift_ascii_lower(name.data[i]);
	return (RiftStr){room, name.size};
}

static size_t index_in(const RiftTable *table, RiftStr name)
{
	char room[LONGEST_NAME];
	return rift_table_get(table, lowered(name, room));
}

bool rift_mentions_seek(RiftMentions *mentions, RiftStr path, RiftArena *arena)
{
	char room[LONGEST_NAME];
	RiftStr name = rift_str_copy(arena, lowered(rift_path_name(path), room));
	rift_table_add_new(arena, &mentions->extensions, rift_path_extension(name));
	return rift_table_add_new(arena, &mentions->names, name);
}

bool rift_is_mentioned(const RiftMentions *mentions, RiftStr path)
{
	size_t index = index_in(&mentions->names, rift_path_name(path));
	return index != RIFT_NONE && mentions->is_mentioned[index];
}

/* A name may hold spaces, so each space before it is tried as its start. */
static void note_name_ending_at(const RiftMentions *mentions, RiftStr text, size_t end)
{
	for (size_t start = end; end - start <= LONGEST_NAME; start--)
	{
		bool is_edge = !start || (unsigned char)text.data[start - 1] < ' ' || strchr("/\\\"'", text.data[start - 1]);
		bool may_start = is_edge || strchr(" =:,;|", text.data[start - 1]);
		size_t index = may_start ? index_in(&mentions->names, rift_str_slice(text, start, end)) : RIFT_NONE;
		if (index != RIFT_NONE)
			mentions->is_mentioned[index] = true;
		if (is_edge)
			break;
	}
}

static void note_mentions(const RiftMentions *mentions, RiftStr text)
{
	for (const char *dot = text.data, *end = text.data + text.size; (dot = memchr(dot, '.', (size_t)(end - dot)));)
	{
		const char *after = dot + 1;
		while (after < end && (rift_is_letter(*after) || (after > dot + 1 && rift_is_digit(*after))))
			after++;
		if (after > dot + 1 && index_in(&mentions->extensions, (RiftStr){dot, (size_t)(after - dot)}) != RIFT_NONE)
			note_name_ending_at(mentions, text, (size_t)(after - text.data));
		dot = after;
	}
}

/*
 * Exporters write paths into these, where an author cannot mend them. Such a path leads nowhere on a player's machine,
 * and these formats end their strings and have no checksum, so other letters can take the place of its folders.
 */
static bool can_blot(const RiftParcel *parcel)
{
	return rift_path_has_extension_among(parcel->path, ".mesh .skeleton .wav");
}

static void report_private_path(const RiftParcel *parcel, RiftStr path, RiftTask *task)
{
	RiftPlace place = {.file = parcel->path};
	if (can_blot(parcel))
	{
		RiftDiagnostic *notice =
		    rift_report(task, RIFT_DIAG_PRIVATE_PATH, place, "this file holds `%.*s`", RIFT_STR_ARG(path));
		rift_help(task, notice, "the copy that is shipped has underscores in place of those folders");
		rift_set_severity(task, notice, RIFT_WARNING);
		return;
	}
	RiftDiagnostic *fault = rift_report(task, RIFT_DIAG_PRIVATE_PATH, place,
	                                    "every player could read `%.*s` in this file", RIFT_STR_ARG(path));
	rift_help(task, fault, "%s",
	          rift_path_has_extension_among(parcel->path, OPAQUE_KINDS)
	              ? "export it again without metadata, or from a folder that tells nothing about you"
	              : "write the path from the top of the mod, or remove it");
}

/* `bytes` lie at `start` in the parcel. Only a parcel's first path is reported. */
static void note_private_paths(const Surveyor *surveyor, const RiftParcel *parcel, RiftStr bytes, uint64_t start,
                               RiftArena *arena, RiftBlots *blots)
{
	RiftStrList paths = rift_find_private_paths(arena, bytes, surveyor->survey->top);
	for (size_t i = 0; i < paths.count; i++)
	{
		/* The next piece has all of a path that this one cuts short. */
		if (paths.items[i].data + paths.items[i].size == bytes.data + bytes.size && start + bytes.size < parcel->size)
			continue;
		if (!blots->count)
			report_private_path(parcel, paths.items[i], surveyor->task);
		RiftStr part = rift_telling_part(paths.items[i]);
		uint64_t at = start + (uint64_t)(part.data - bytes.data);
		RIFT_PUSH(arena, blots, (RiftBlot){at, at + part.size});
	}
}

static void survey_parcel(void *context, size_t index, size_t worker)
{
	const Surveyor *surveyor = context;
	RiftParcel *parcel = &surveyor->parcels.items[index];
	const RiftMentions *mentions = &surveyor->survey->mentions;
	bool seeks_names = mentions->names.count && !rift_path_has_extension_among(parcel->path, OPAQUE_KINDS);
	RiftBlots blots = {0};
	for (uint64_t offset = 0; offset < parcel->size; offset += PIECE_SIZE)
	{
		uint64_t start = offset ? offset - OVERLAP : 0;
		RiftStr bytes = {.size = (size_t)(RIFT_MIN(offset + PIECE_SIZE, parcel->size) - start)};
		bytes.data = rift_parcel_read(parcel, start, bytes.size, surveyor->rooms + worker * (PIECE_SIZE + OVERLAP),
		                              surveyor->task);
		if (!bytes.data)
			return;
		parcel->hash = rift_hash(bytes.data, bytes.size, parcel->hash);
		if (surveyor->survey->top.size && (!blots.count || can_blot(parcel)))
			note_private_paths(surveyor, parcel, bytes, start, &surveyor->arenas[worker], &blots);
		if (seeks_names)
			note_mentions(mentions, bytes);
	}
	parcel->blots = blots;
}

void rift_survey(RiftParcels parcels, RiftSurvey *survey, RiftTask *task)
{
	survey->mentions.is_mentioned = RIFT_NEW(&task->arena, atomic_bool, survey->mentions.names.count);
	Surveyor surveyor = {parcels, survey, task, rift_alloc_raw(&task->arena, task->jobs, PIECE_SIZE + OVERLAP),
	                     RIFT_NEW(&task->arena, RiftArena, task->jobs)};
	rift_parallel_for(task->jobs, parcels.count, survey_parcel, &surveyor);
	for (size_t i = 0; i < task->jobs; i++)
		rift_arena_adopt(&task->arena, &surveyor.arenas[i]);
}
