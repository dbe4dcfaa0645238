#include "games/riftbreaker/definitions.h"

#include "base/path.h"
#include "games/riftbreaker/rules.h"

const char *const rift_naming_fields[] = {"name",     "id",   "research_name", "stat_type", "group",
                                          "category", "key",  "resource",      "blueprint", "spawn_pool",
                                          "type",     "bone", "attachment",    NULL};

/* Scenes are most of a map mod's text. */
static bool defines_nothing(void *context, RiftStr path)
{
	(void)context;
	return rift_path_has_extension_among(path, ".scene .lua");
}

const RiftCheck *rift_summarize_mod(RiftVfs *mod, const RiftSchema *schema, RiftTask *task)
{
	const RiftCheckHooks hooks[] = {{.skips = defines_nothing}, rift_riftbreaker_hooks()};
	size_t first = task->diagnostics.count;
	RiftCheckOptions options = {
	    .schema = schema, .hooks = hooks, .hook_count = RIFT_COUNT(hooks), .has_game_content = true};
	const RiftCheck *check = rift_check_files(mod, &options, task);
	rift_keep_read_failures(task, first);
	return check;
}

RiftDoc *rift_read_quietly(RiftArena *arena, RiftVfs *vfs, const RiftVfsFile *file, RiftStr name, RiftTask *task)
{
	RiftStr content;
	if (!rift_vfs_read(vfs, file, RIFT_MAX_TEXT_SIZE, arena, &content, task))
		return NULL;
	return rift_doc_read_quietly(arena, rift_syntax_of(name), name, content);
}

RiftDoc *rift_read_cached(RiftDocCache *cache, RiftVfs *vfs, const RiftVfsFile *file, RiftStr folder, RiftTask *task)
{
	RiftStr name = rift_path_join(&cache->arena, folder, file->path);
	size_t index = rift_table_add(&cache->arena, &cache->indices, name, cache->docs.count);
	if (index == cache->docs.count)
		RIFT_PUSH(&cache->arena, &cache->docs, rift_read_quietly(&cache->arena, vfs, file, name, task));
	return cache->docs.items[index];
}

const RiftNode *rift_block_around(const RiftDoc *doc, RiftSpan span)
{
	const RiftNode *block = NULL;
	for (const RiftNode *node = doc->root.child; node && node->key_span.offset <= span.offset;)
	{
		bool holds = node->has_block && span.offset < node->end;
		block = holds ? node : block;
		node = holds ? node->child : node->next;
	}
	return block;
}
