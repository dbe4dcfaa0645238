#include "servers/lsp/weapons.h"

#include "pipeline/native_draft.h"

static const struct
{
	const char *key, *kind;
} names[] = {
    {"based_on", "blueprint"}, {"ammo_blueprint", "blueprint"}, {"material", "material"},
    {"resource", "resource"},  {"ammo_storage", "resource"},
};

const RiftNameKind *rift_lsp_weapon_kind(const RiftCheck *check, const RiftLspTree *tree, RiftStr key)
{
	for (size_t i = 0; tree->holds_weapons && i < RIFT_COUNT(names); i++)
		if (rift_str_is(key, names[i].key))
			return rift_schema_name_kind(check->options.schema, rift_str(names[i].kind));
	return NULL;
}

const RiftCatalogue *rift_lsp_weapons(const RiftSnapshot *snapshot, const RiftLspTree *tree)
{
	RiftItemCompiler *compiler = tree->holds_weapons ? snapshot->job.draft->compiler : NULL;
	return compiler ? rift_item_compiler_catalogue(compiler) : NULL;
}

const RiftEntry *rift_lsp_weapon(const RiftSnapshot *snapshot, const RiftLspTree *tree, RiftStr id)
{
	const RiftCatalogue *weapons = rift_lsp_weapons(snapshot, tree);
	return weapons ? rift_catalogue_find(weapons, id) : NULL;
}
