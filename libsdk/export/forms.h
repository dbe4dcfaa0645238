/* What JSON Schema and XSD both need of a schema: the blocks that a JSON or XML file can hold, under plain names. */
#ifndef RIFT_EXPORT_FORMS_H
#define RIFT_EXPORT_FORMS_H

#include "schema/schema.h"

typedef struct RiftForm
{
	const char *name;
	/* Neither language can choose among several tops or classes as riftmod does, so those are merged into one. */
	const RiftBlock *block;
	/* Somewhere it stands in a partial block, or in a definition, whose base may give what it lacks. */
	bool is_in_partial, is_in_definition;
} RiftForm;

/* The text of a type of value, which many fields may share. */
typedef struct RiftSharedType
{
	const char *name;
	RiftStr text;
} RiftSharedType;

typedef struct RiftForms
{
	RiftArena *arena;
	const RiftSchema *schema;
	/* The first is a file's top level. */
	RIFT_ARRAY(RiftForm *) list;
	RIFT_ARRAY(RiftSharedType) types;
	RiftTable form_indices, type_indices, names;
} RiftForms;

RiftForms rift_forms(RiftArena *arena, const RiftSchema *schema);
/* Of a field that holds a block. */
RiftForm *rift_form_of(RiftForms *forms, const RiftField *field);
/* The name of the type with this text, which is added to `types` if it is new. */
const char *rift_share_type(RiftForms *forms, const RiftField *field, RiftStr text);

/* Whether leaving out one of its block's `required` is wrong wherever the form stands. */
bool rift_is_always_required(const RiftForms *forms, const RiftForm *form, const RiftField *field);
/* Whether it may hold keys that are none of its fields. */
bool rift_is_open_form(const RiftForms *forms, const RiftForm *form);
/* Its documentation, and then its type, range and default. */
RiftStr rift_field_description(RiftArena *arena, const RiftField *field);

#endif
