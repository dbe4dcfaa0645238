/* Definitions as trees of cells, and the layout that names their fields. */
#ifndef RIFT_FORMAT_DATA_H
#define RIFT_FORMAT_DATA_H

#include "format/container.h"

#define RIFT_SECTION_LAYOUT RIFT_SECTION_KIND('L', 'A', 'Y', 'T')
/* The compiled behaviours that definitions point into. */
#define RIFT_SECTION_MACHINES RIFT_SECTION_KIND('M', 'A', 'C', 'H')

#define RIFT_MAX_FIELDS 65535
#define RIFT_MAX_NAME_SIZE 255
#define RIFT_MAX_CELL_DEPTH 100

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
	/* How far back its parent is, or at the root the record's key. No cell can then have two parents. */
	uint32_t back;
	union
	{
		int64_t integer;
		double number;
		/* `count` cells, doubles, or bytes and a NUL, which start `ahead` bytes after this cell does. */
		struct
		{
			uint32_t ahead, count;
		} span;
	};
} RiftCell;

/* How the body of a definition's record starts. */
typedef struct RiftDefinitionRecord
{
	uint32_t machine_at, machine_size;
	RiftCell root;
} RiftDefinitionRecord;

typedef struct RiftPatchRecord
{
	RiftDefinitionRecord changes;
	/* A list of paths. A path is a list of pairs: a field's name, and the entry to pick from it or none. */
	RiftCell removals;
} RiftPatchRecord;

enum
{
	RIFT_FIELD_IS_LIST = 1,
	/* It tells repeated blocks apart. */
	RIFT_FIELD_IS_KEY = 2,
	RIFT_FIELD_IS_COSMETIC = 4,
	/* A patch adds to the list, where it would replace another value. */
	RIFT_FIELD_ADDS_UP = 8
};

/* The layout is this header, its fields, their default values, and their names. Offsets are from its start. */
typedef struct RiftLayoutHeader
{
	uint32_t field_count;
	uint32_t reserved;
} RiftLayoutHeader;

typedef struct RiftLayoutField
{
	uint32_t name_at;
	/* A cell of depth 1, or 0 if there is no default. */
	uint32_t default_at;
	/* The fields of the block that it holds. */
	uint16_t first_field, field_count;
	/* A RiftDataType: of each entry, for a list. */
	uint8_t type;
	uint8_t flags;
	uint16_t reserved;
} RiftLayoutField;

#endif
