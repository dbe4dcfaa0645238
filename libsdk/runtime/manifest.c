#include "runtime/bundle.h"

#include <string.h>

#define MAX_DEPENDENCIES 4096

typedef struct Texts
{
	const char *bytes;
	uint64_t size;
	bool is_sound;
} Texts;

/* The manifest ends in a NUL, so any place in it starts a text. */
static const char *text_at(Texts *texts, uint32_t at)
{
	texts->is_sound &= at < texts->size;
	return at < texts->size ? texts->bytes + at : "";
}

static const char *name_at(Texts *texts, uint32_t at)
{
	const char *name = text_at(texts, at);
	size_t size = 0;
	while (size <= RIFT_MAX_NAME_SIZE && name[size])
		size++;
	texts->is_sound &= size > 0 && size <= RIFT_MAX_NAME_SIZE;
	return name;
}

static uint64_t content_hash(const RiftBundle *bundle)
{
	uint64_t hash = 0;
	for (size_t i = 0; i < bundle->section_count; i++)
		if (bundle->sections[i].entry.content_hash)
			hash = rift_checksum_chain(hash, bundle->sections[i].entry.content_hash);
	return hash;
}

static bool read_dependencies(RiftBundle *bundle, const RiftSection *section, uint32_t count, Texts *texts,
                              RiftError *error)
{
	if (count == 0)
		return true;
	if (count > MAX_DEPENDENCIES)
		return RIFT_FAIL(error, RIFT_ERROR_OVER_LIMIT, "%s has more than %d dependencies", rift_bundle_label(bundle),
		                 MAX_DEPENDENCIES);
	const RiftManifestDependency *stored =
	    RIFT_SECTION_ARRAY(section, RiftManifestDependency, sizeof(RiftManifest), count, error);
	bundle->dependencies = stored ? RIFT_TAKE(&bundle->allocator, RiftDependency, count, error) : NULL;
	if (!bundle->dependencies)
		return false;
	for (uint32_t i = 0; i < count; i++)
		bundle->dependencies[i] = (RiftDependency){name_at(texts, stored[i].id_at), text_at(texts, stored[i].range_at),
		                                           stored[i].lowest, stored[i].below};
	return true;
}

bool rift_manifest_open(RiftBundle *bundle, RiftError *error)
{
	const RiftSection *section = rift_section_find(bundle, RIFT_SECTION_MANIFEST, 0);
	if (!section)
		return rift_damaged(bundle, "it has no manifest", error);
	Texts texts = {rift_section_range(section, 0, section->entry.size, 1, 1, error), section->entry.size, true};
	const RiftManifest *manifest = texts.bytes ? RIFT_SECTION_ARRAY(section, RiftManifest, 0, 1, error) : NULL;
	if (!manifest)
		return false;
	if (texts.bytes[texts.size - 1] != '\0')
		return rift_damaged(bundle, "its manifest is cut short", error);
	if (!read_dependencies(bundle, section, manifest->dependency_count, &texts, error))
		return false;

	RiftBundleInfo info = {.path = bundle->path,
	                       .id = name_at(&texts, manifest->id_at),
	                       .name = text_at(&texts, manifest->name_at),
	                       .description = text_at(&texts, manifest->description_at),
	                       .author = text_at(&texts, manifest->author_at),
	                       .game = name_at(&texts, manifest->game_at),
	                       .language = name_at(&texts, manifest->language_at),
	                       .version_text = text_at(&texts, manifest->version_text_at),
	                       .version = manifest->version,
	                       .content_hash = content_hash(bundle),
	                       .size = bundle->info.size,
	                       .dependencies = bundle->dependencies,
	                       .dependency_count = manifest->dependency_count,
	                       .shard = manifest->shard,
	                       .shard_count = manifest->shard_count};
	if (!texts.is_sound || info.shard >= info.shard_count)
		return rift_damaged(bundle, "its manifest makes no sense", error);
	bundle->info = info;
	return true;
}

const RiftBundleInfo *rift_bundle_info(const RiftBundle *bundle)
{
	return &bundle->info;
}

bool rift_bundle_is_for(const RiftBundle *bundle, const char *game, RiftError *error)
{
	if (!game || strcmp(bundle->info.game, game) == 0)
		return true;
	return RIFT_FAIL(error, RIFT_ERROR_WRONG_GAME, "%s is a mod for the game `%s`, not for `%s`",
	                 rift_bundle_label(bundle), bundle->info.game, game);
}
