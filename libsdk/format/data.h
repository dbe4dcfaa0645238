/*
 * Definitions, and the layout that names their fields. A definition is a shape, which is a tree of cells, and a record
 * with a word for each of the tree's values. Those that set the same fields share a shape, so records stay small
 * enough for the processor's cache.
 */
#ifndef RIFT_FORMAT_DATA_H
#define RIFT_FORMAT_DATA_H

#include "format/container.h"

#define RIFT_SECTION_LAYOUT RIFT_SECTION_KIND('L', 'A', 'Y', 'T')
#define RIFT_SECTION_SHAPES RIFT_SECTION_KIND('S', 'H', 'A', 'P')
/* The compiled behaviours that shapes point into. */
#define RIFT_SECTION_MACHINES RIFT_SECTION_KIND('M', 'A', 'C', 'H')

#define RIFT_MAX_FIELDS 65535
#define RIFT_MAX_NAME_SIZE 255
#define RIFT_MAX_CELL_DEPTH 100
/* A shape is at most this many times as large as a record that has it, so sharing cannot multiply a reader's work. */
#define RIFT_MAX_SHAPE_RATIO 16

/* Definitions of this kind come first in their catalog, so that they can be listed without reading the rest. */
#define RIFT_SEASON_KIND "Season"
/* The block that is kept as a compiled machine, and not as cells. */
#define RIFT_BEHAVIOUR_FIELD "Behaviour"
/* The field that holds the value between a block's key and its brace. */
#define RIFT_LABEL_FIELD "$value"

/* Cells of the types 0 to 7 are those of RiftDataType. */
enum
{
	/* Stands in a block for a value with a free key. It points at that value's cell, which the key follows. */
	RIFT_CELL_ENTRY = 8,
	/* Added to the type of the cell that an entry points at. */
	RIFT_CELL_KEYED = 0x80
};

typedef struct RiftCell
{
	/* In the layout. The entries of a list have the list's. */
	uint16_t field;
	uint8_t type;
	/* 0 at the root. */
	uint8_t depth;
	/* How far back its parent is, so that no cell can have two. */
	uint32_t back;
	union
	{
		/* Where the cells that it holds start, in bytes after this one does. */
		uint32_t ahead;
		/* The number of its value's word in a record. */
		uint32_t word;
	};
	/* Of the cells that it holds, or of a vector's parts. */
	uint32_t count;
} RiftCell;

/* How the shape of a definition starts. */
typedef struct RiftShape
{
	uint32_t machine_at, machine_size;
	RiftCell root;
} RiftShape;

typedef struct RiftPatchShape
{
	RiftShape changes;
	/* A list of paths. A path is a list of pairs: a field's name, and the entry to pick from it or none. */
	RiftCell removals;
} RiftPatchShape;

/* The body of a record. The values that fit no word come after the words, and its last byte is a NUL. */
typedef struct RiftRecordValues
{
	uint32_t shape_at, shape_end;
	uint32_t words[];
} RiftRecordValues;

/*
 * Set in a word that is its value: a float whose lowest bit is 0, or twice an integer. Any other word is twice the
 * offset in the record of a text, an int64_t or doubles, which need not be aligned.
 */
#define RIFT_WORD_IS_VALUE 1u

enum
{
	RIFT_FIELD_IS_LIST = 1,
	/* It tells repeated blocks apart. */
	RIFT_FIELD_IS_KEY = 2,
	RIFT_FIELD_IS_COSMETIC = 4,
	/* A patch adds to the list, where it would replace another value. */
	RIFT_FIELD_ADDS_UP = 8
};

/* The layout is this header, its fields, their defaults, and their names. Offsets are from its start. */
typedef struct RiftLayoutHeader
{
	uint32_t field_count;
	/* A record with an empty key, whose shape is in the layout too. */
	uint32_t defaults_at;
} RiftLayoutHeader;

typedef struct RiftLayoutField
{
	uint32_t name_at;
	/* A cell of depth 1 in the defaults' shape, or 0 if there is no default. */
	uint32_t default_at;
	/* The fields of the block that it holds. */
	uint16_t first_field, field_count;
	/* A RiftDataType: of each entry, for a list. */
	uint8_t type;
	uint8_t flags;
	uint16_t reserved;
} RiftLayoutField;

#endif
