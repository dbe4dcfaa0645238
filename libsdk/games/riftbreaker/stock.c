#include "games/riftbreaker/stock.h"

#include "base/path.h"

#define MAX_CHAIN 200

RiftStock rift_stock_open(RiftPacks *packs, RiftTask *task)
{
	RiftStock stock = {.packs = packs, .files = packs ? rift_packs_files(packs, task) : NULL, .task = task};
	RiftVfsFiles files = rift_vfs_files(stock.files);
	for (size_t i = 0; i < files.count; i++)
		if (rift_path_within(RIFT_STR("scripts/blueprint_tables"), files.items[i].path) ||
		    rift_path_has_extension(files.items[i].path, ".rt"))
			RIFT_PUSH(&task->arena, &stock.scripts, &files.items[i]);
	return stock;
}

void rift_stock_close(RiftStock *stock)
{
	rift_arena_free(&stock->cache.arena);
}

static const RiftDoc *read_file(RiftStock *stock, const RiftVfsFile *file)
{
	return file ? rift_read_cached(&stock->cache, stock->files, file, RIFT_STR(""), stock->task) : NULL;
}

RiftEdit *rift_stock_blueprint(RiftStock *stock, RiftStr name)
{
	RiftStr path = stock->files ? rift_packs_find(stock->packs, "blueprint", name) : (RiftStr){0};
	const RiftDoc *doc = path.size ? read_file(stock, rift_vfs_find(stock->files, path)) : NULL;
	RIFT_EACH_NAMED (node, doc ? &doc->root : NULL, "EntityBlueprint")
		if (rift_str_equal(rift_child_value(node, "name"), name))
			return rift_edit_from(&stock->task->arena, doc, node);
	return NULL;
}

RiftEdit *rift_stock_component(RiftStock *stock, RiftStr blueprint, const char *field)
{
	for (size_t depth = 0; depth < MAX_CHAIN; depth++)
	{
		const RiftEdit *found = rift_stock_blueprint(stock, blueprint);
		if (!found)
			break;
		RIFT_EACH_EDIT (component, found)
			if (rift_edit_child(component, field))
				return component;
		blueprint = found->value.size ? found->value : rift_edit_value(found, "base_blueprint");
	}
	return NULL;
}

/* A table is made of every file whose name holds its own, and the last to have an entry counts. */
RiftEdit *rift_stock_entry(RiftStock *stock, const char *table, RiftStr blueprint)
{
	for (size_t i = stock->scripts.count; i--;)
	{
		const RiftVfsFile *file = stock->scripts.items[i];
		const RiftDoc *doc =
		    rift_str_find(rift_path_name(file->path), rift_str(table)) != SIZE_MAX ? read_file(stock, file) : NULL;
		const RiftNode *wrapper = doc ? rift_child(&doc->root, "EntityBlueprints") : NULL;
		const RiftNode *entry = doc ? rift_child_str(wrapper ? wrapper : &doc->root, blueprint) : NULL;
		if (entry)
			return rift_edit_from(&stock->task->arena, doc, entry);
	}
	return NULL;
}

const RiftDoc *rift_stock_research(RiftStock *stock, RiftStr tree)
{
	for (size_t i = 0; i < stock->scripts.count; i++)
		if (rift_str_equal_nocase(rift_path_stem(stock->scripts.items[i]->path), tree))
			return read_file(stock, stock->scripts.items[i]);
	return NULL;
}
