/* One read of everything that is about to be shipped. */
#ifndef RIFT_WORKSHOP_SURVEY_H
#define RIFT_WORKSHOP_SURVEY_H

#include "base/table.h"
#include "workshop/parcel.h"

/* Files that others may name. Zeroed is none. A name counts whatever its folder and letter case. */
typedef struct RiftMentions
{
	RiftTable names, extensions;
	/* For each name. */
	atomic_bool *is_mentioned;
} RiftMentions;

/* False if a file of that name is sought already. */
bool rift_mentions_seek(RiftMentions *mentions, RiftStr path, RiftArena *arena);
bool rift_is_mentioned(const RiftMentions *mentions, RiftStr path);

typedef struct RiftSurvey
{
	/* The mod's real folder. If it is empty, private paths are not looked for. */
	RiftStr top;
	RiftMentions mentions;
} RiftSurvey;

/* Fills in each file's hash and the mentions, and reports paths of the author's machine or blots them out. */
void rift_survey(RiftParcels parcels, RiftSurvey *survey, RiftTask *task);

#endif
