/* What a game accepts. docs/schemas.md describes the files that it is read from. */
#ifndef RIFT_SCHEMA_SCHEMA_H
#define RIFT_SCHEMA_SCHEMA_H

#include "base/table.h"
#include "doc/doc.h"
#include "vfs/vfs.h"

typedef enum RiftType
{
	/* Anything, a block too. It is not looked at. */
	RIFT_TYPE_ANY,
	RIFT_TYPE_TEXT,
	RIFT_TYPE_INTEGER,
	RIFT_TYPE_NUMBER,
	RIFT_TYPE_BOOLEAN,
	RIFT_TYPE_DURATION,
	RIFT_TYPE_DATE,
	RIFT_TYPE_VECTOR,
	RIFT_TYPE_COLOUR,
	RIFT_TYPE_ENUM,
	RIFT_TYPE_FLAGS,
	/* Gives its block a name that references can find. */
	RIFT_TYPE_ID,
	RIFT_TYPE_REFERENCE,
	RIFT_TYPE_FILE,
	RIFT_TYPE_BLOCK
} RiftType;

/* The year is 0 for a date that comes round every year. */
typedef struct RiftDate
{
	uint16_t year;
	uint8_t month, day;
} RiftDate;

typedef struct RiftValue
{
	/* As written. It is the value itself for text, ids, references and files, where empty means none. */
	RiftStr text;
	RiftSpan span;
	union
	{
		/* An integer; a boolean as 0 or 1; a duration in microseconds; the index of an enumeration's word, or -1. */
		int64_t integer;
		/* `15%` is 0.15. */
		double number;
		/* Bit N stands for the enumeration's word N. */
		uint64_t flags;
		/* A vector's parts, or red, green, blue and alpha from 0 to 1. */
		double parts[4];
		RiftDate date;
	};
} RiftValue;

typedef RIFT_ARRAY(RiftValue) RiftValues;

typedef struct RiftEnum
{
	RiftStr name, doc;
	RiftStrList words;
	RiftTable word_indices;
	/* The words are only a sample, so another is doubted only when it is close to one of them. */
	bool is_open;
} RiftEnum;

/* A set of names, such as items or materials, that `id` fields add to and `ref` fields point into. */
typedef struct RiftNameKind
{
	RiftStr name, doc;
	/* In the schema's `name_kinds`. */
	uint32_t index;
	/* A name without a colon belongs to the project that writes it: `rifle` is `arsenal:rifle`. */
	bool is_namespaced;
	/* Several files may define one name. One file still may not define it twice. */
	bool is_per_file;
	/* A value with no `/` in it, or with a space, is plain text rather than a name. */
	bool allows_plain_text;
	/* A mod may define a name of the game's again, to replace it. */
	bool is_replaceable;
	RiftSeverity missing, duplicate;
} RiftNameKind;

typedef struct RiftFileType
{
	RiftStr name, doc;
	/* With their dots. None means any. */
	RiftStrList extensions;
	/* Added to a value before the file is looked for. */
	RiftStr implied_extension;
} RiftFileType;

typedef struct RiftBlock RiftBlock;
typedef RIFT_ARRAY(const RiftBlock *) RiftBlockList;

typedef struct RiftField
{
	RiftStr name, doc;
	RiftType type;
	/* Its place in the `fields` of the block that holds it. */
	uint32_t index;
	/* It may be given many times, and each time with several values. For a block: a repeated block. */
	bool is_list;
	/* Judged after inheritance. */
	bool is_required;
	/* A reference to the definition that this one inherits from. */
	bool is_base;
	/* The field stands for one of the game's components, in a block that takes them. */
	bool is_component;
	/* A derived definition's list takes the place of the base's, rather than adding to it. */
	bool is_replaced;
	/* In a list: a line of bare words is one value. */
	bool takes_phrases;
	/* It changes only how things look or sound, so players need not agree on it. */
	bool is_cosmetic;
	/* The game reads its files itself, more loosely: a value may be left out, and a wrong one is only a warning. */
	bool is_lenient;
	/* Of a vector: 2, 3 or 4. */
	uint8_t part_count;
	/* Both ends count. Infinite when not given, in seconds for a duration, and a count for blocks. */
	double min, max;
	/* Characters that join several values of a list in one string. */
	RiftStr separators;
	/* Empty if it has no default. */
	RiftValues defaults;

	/* The one that suits the type. */
	const RiftEnum *enumeration;
	const RiftNameKind *name_kind;
	const RiftFileType *file_type;
	const RiftBlock *block;
	/* If any, the value before the brace names which of these the block is. */
	RiftBlockList classes;
} RiftField;

struct RiftBlock
{
	/* A block declared in place is named after where it stands: `Weapon.recoil`. */
	RiftStr name, doc;
	/* In the schema's `blocks`. */
	uint32_t index;
	/* Its own as declared, then those of the blocks that it is `like`, then the components if it takes them. */
	RIFT_ARRAY(RiftField) fields;
	/* The first serves while the schema is read, and the rest rift_block_field. */
	RiftTable field_indices;
	struct RiftFieldSlot *field_slots;
	size_t field_slot_count;
	RIFT_ARRAY(const RiftField *) required;
	/* Of a map: the type of every key that is no field, and of what that key holds. NULL otherwise. */
	const RiftField *keys, *entries;
	/* The type of a value between the block's key and its brace. NULL if there may be none. */
	const RiftField *label;
	/* The field that tells repeated blocks apart, and by which a derived one finds the base's. May be NULL. */
	const RiftField *key;
	/* The field of type `id`, in a block that defines a name. */
	const RiftField *id;
	/* The boolean field that marks a definition as only a base for others. May be NULL. */
	const RiftField *abstract;
	bool takes_components;
	bool is_component;
	/* Of a component: it may stand in a block more than once. */
	bool is_repeated;
	/* It changes something defined elsewhere, so nothing in or below it is required. */
	bool is_partial;
	bool is_cosmetic;
	/* The endings of the files whose top level it is. */
	RiftStrList file_endings;
};

#define RIFT_MANY_OWNERS (RIFT_NONE - 1)

/* It never changes once loaded, so any number of threads may read it. Each array is in the order declared. */
typedef struct RiftSchema
{
	RiftStr game, doc;
	/* The game that it builds on, if any. That game's declarations come first in every array. */
	RiftStr base_game;
	/* False if the game knows more than the schema does. An unknown name is then no error. */
	bool is_complete;
	/* Every block, components and those declared in place included. */
	RiftBlockList blocks;
	RiftBlockList components;
	/* Those that are the top level of some files. */
	RiftBlockList tops;
	/* The fields of an event or action are its parameters, in order. */
	RiftBlockList events, actions;
	RIFT_ARRAY(const RiftEnum *) enums;
	RIFT_ARRAY(const RiftNameKind *) name_kinds;
	RIFT_ARRAY(const RiftFileType *) file_types;
	RiftTable block_indices;
	/* From a field's name to the index of the block that declares it, or RIFT_MANY_OWNERS. */
	RiftTable field_owners;
} RiftSchema;

/*
 * Each allocates from the task's arena, and gives NULL after reporting.
 * `game` is the name of a built-in game, or else the path of a folder of schemas.
 */
const RiftSchema *rift_schema_load(const char *game, RiftTask *task);
/* Every .ent, .json and .xml file of a tree. Diagnostics name the files with `shown_folder` before them. */
const RiftSchema *rift_schema_load_tree(RiftVfs *tree, RiftStr shown_folder, RiftTask *task);
/* From one text in the brace syntax, followed by RIFT_READ_PADDING zero bytes. */
const RiftSchema *rift_schema_parse(RiftStr file_name, RiftStr text, RiftTask *task);
/* A built-in game with one more file of declarations, such as check/learn.h writes. That text is trusted. */
const RiftSchema *rift_schema_load_with(RiftStr game, RiftStr more, RiftTask *task);
/* One that is no game's, from a file that is compiled in. */
const RiftSchema *rift_schema_builtin(const char *path, RiftTask *task);
#define RIFT_SCHEMA_OF_SCHEMAS "schemas/schema.ent"
#define RIFT_RIFTBREAKER "riftbreaker"
bool rift_is_builtin_game(RiftStr name);

/* Each gives NULL if there is none. */
const RiftBlock *rift_schema_block(const RiftSchema *schema, RiftStr name);
const RiftNameKind *rift_schema_name_kind(const RiftSchema *schema, RiftStr name);
/* The block that a file's top level is. The longest ending wins. */
const RiftBlock *rift_schema_top(const RiftSchema *schema, RiftStr path);
const RiftBlock *rift_blocks_find(const RiftBlockList *blocks, RiftStr name);
const RiftField *rift_block_field(const RiftBlock *block, RiftStr key);
/* The type as a schema writes it, such as `list ref item`. */
RiftStr rift_field_type_text(RiftArena *arena, const RiftField *field);

/* `true`, `yes`, `on`, `1` and their opposites, in any letter case. */
bool rift_parse_switch(RiftStr text, bool *is_on);
/* `0.4s`, `250ms`, `2min`, `1h`, or seconds alone. */
bool rift_parse_duration(RiftStr text, int64_t *microseconds);
/* `10-26`, `2024-01-20`, `26 October`, `Jan 20, 2024` or `20.1.2024`. */
bool rift_parse_date(RiftStr text, RiftDate *date);

/*
 * Appends the values that a node gives a field which is no block: one, or any number for a list. Texts point into
 * the document or `arena`. A wrong value is left out and makes the result false; it is reported unless `task` is NULL.
 * Flags may be spread over several nodes, as by a JSON array: read into the same `values`, they add up to one value.
 */
bool rift_field_read(const RiftField *field, RiftDoc *doc, const RiftNode *node, RiftArena *arena, RiftValues *values,
                     RiftTask *task);
/* The same for a text that stands alone, such as a spreadsheet's cell. Faults are reported at `place`. */
bool rift_field_read_text(const RiftField *field, RiftStr text, RiftPlace place, RiftArena *arena, RiftValues *values,
                          RiftTask *task);

#endif
