/* What a RiftData is: a cell in a bundle, or a block or list that patches have changed. */
#ifndef RIFT_RUNTIME_DATA_H
#define RIFT_RUNTIME_DATA_H

#include "format/data.h"
#include "runtime/catalog.h"

/* Its names, its ranges of fields and its record of defaults were checked when it was opened. */
typedef struct RiftLayout
{
	const char *bytes;
	const RiftLayoutField *fields;
	uint32_t size, field_count, defaults_at;
} RiftLayout;

/* The `source` of a RiftData whose `cell` is an offset in `shapes`, and whose `record` is one in `records`. */
typedef struct RiftCells
{
	const unsigned char *records, *shapes;
	RiftLayout layout;
	const RiftBundle *bundle;
} RiftCells;

/* The `source` of a RiftData whose `cell` is 0. */
typedef struct RiftPatched
{
	/* Both are cells. They give its defaults, and the first also its name and type. */
	RiftData original, last_patch;
	const RiftBundle *last_author;
	/* In a definition, the root of the record whose behaviour it has. */
	RiftData machine_owner;
	RiftData *children;
	size_t count, capacity;
	/* All of a set's, for freeing. */
	struct RiftPatched *next;
} RiftPatched;

static inline const RiftPatched *rift_data_patched(RiftData data)
{
	return data.cell ? NULL : data.source;
}

/* Empty if the field is left out. */
static inline const char *rift_data_text_of(RiftData block, const char *field)
{
	return rift_data_text(rift_data_get(block, field), "");
}

bool rift_layout_open(const RiftBundle *bundle, RiftLayout *layout, RiftError *error);

/* The root of a definition's record. None, with the error set, if it has none. */
RiftData rift_record_root(const RiftBundle *bundle, RiftCatalogKind kind, const RiftRecord *record, RiftError *error);
/* The list of paths that follows the root of a patch. */
RiftData rift_patch_removals(RiftData root);
/* A field's default in a bundle's layout, or none. */
RiftData rift_field_default(const RiftBundle *bundle, uint32_t field);

/* The RIFT_FIELD_ flags of its field. */
unsigned rift_data_flags(RiftData data);
/* What the cell of a block or list says. It is more than rift_data_count where the children are not there. */
size_t rift_data_claimed_count(RiftData data);

#endif
