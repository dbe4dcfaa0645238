/* Compiling a project's items. It rides on a check, so each file is read once and `check` finds what `build` does. */
#ifndef RIFT_ITEMS_COMPILE_H
#define RIFT_ITEMS_COMPILE_H

#include "check/check.h"
#include "items/catalogue.h"
#include "items/items.h"
#include "items/picture_cache.h"

typedef struct RiftItemOptions
{
	const RiftProject *project;
	/* Without it assets are checked, but the result has none. */
	bool compiles_assets;
	/* May be NULL. */
	RiftPictureCache *pictures;
	/* May be NULL. It is not used with `compiles_assets`. */
	struct RiftAssetMemory *sound_assets;
	/* Where the scenes of its missions' maps are read. */
	struct RiftMapReading *last_map;
	/* For a check of some of a project's files: the compiler that saw all of them. */
	struct RiftItemCompiler *whole;
} RiftItemOptions;

typedef struct RiftItemCompiler RiftItemCompiler;

RiftItemCompiler *rift_item_compiler_new(const RiftItemOptions *options, RiftTask *task);
/* For one call of rift_check. */
RiftCheckHooks rift_item_hooks(RiftItemCompiler *compiler);
/* After that call. It is whole only if the task has not failed. */
const RiftItems *rift_item_compiler_result(const RiftItemCompiler *compiler);
const RiftCatalogue *rift_item_compiler_catalogue(const RiftItemCompiler *compiler);
/* Once no more places will be asked of the result's values. Takes NULL. */
void rift_item_compiler_free(RiftItemCompiler *compiler);

/* The game is `sandbox` or extends it, so that its rules for behaviours and content hold. */
bool rift_is_sandbox(const RiftSchema *schema);

#endif
