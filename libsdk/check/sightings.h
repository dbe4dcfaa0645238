/* What learn.c has seen in files, from which learn_write.c makes declarations. */
#ifndef RIFT_CHECK_SIGHTINGS_H
#define RIFT_CHECK_SIGHTINGS_H

#include "schema/schema.h"

/* More different words than this are names rather than choices. */
#define RIFT_MOST_LEARNED_WORDS 32

enum
{
	RIFT_SEEN_SWITCH = 1 << 0,
	RIFT_SEEN_NUMBER = 1 << 1,
	RIFT_SEEN_DURATION = 1 << 2,
	RIFT_SEEN_VECTOR = 1 << 3,
	RIFT_SEEN_WORDS = 1 << 4,
	RIFT_SEEN_TEXT = 1 << 5,
	RIFT_SEEN_BLOCK = 1 << 6,
	RIFT_SEEN_LABEL = 1 << 7,
	RIFT_SEEN_REPEATED = 1 << 8,
	/* The schema has the field, but with a type that the value does not fit. */
	RIFT_SEEN_MISFIT = 1 << 9
};

typedef enum RiftSightingKind
{
	RIFT_SIGHTED_COMPONENT,
	RIFT_SIGHTED_FIELD,
	RIFT_SIGHTED_ENDING,
	RIFT_SIGHTED_WORD
} RiftSightingKind;

/* A field or file ending of a block, a word of an enumeration, or a component. */
typedef struct RiftSighting
{
	RiftSightingKind kind;
	RiftStr owner, name;
	/* The block that a field opens. */
	RiftStr block;
	unsigned shapes;
	size_t count;
	/* One more than the most, at most. */
	RiftStrList words;
} RiftSighting;

typedef RIFT_ARRAY(RiftSighting) RiftSightings;

/* Sorts them, so that the text does not depend on the order in which files were read. */
RiftStr rift_write_sightings(RiftArena *arena, const RiftSchema *known, RiftSightings *sightings);

#endif
