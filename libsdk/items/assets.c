#include "items/assets.h"

#include "base/workers.h"
#include "items/catalogue.h"
#include "items/picture.h"
#include "items/sound.h"

#define MAX_ASSET_SIZE ((uint64_t)256 << 20)

RiftAssetUses rift_asset_uses(RiftArena *arena, const RiftProject *project, RiftVfs *vfs)
{
	size_t count = rift_vfs_files(vfs).count;
	return (RiftAssetUses){project, vfs, RIFT_NEW(arena, atomic_uint, count),
	                       RIFT_NEW(arena, const RiftItemModelFile *, count), NULL};
}

static RiftItemAssetKind kind_of(const RiftFileType *type)
{
	static const char *const names[] = {[RIFT_ITEM_ASSET_ICON] = "icon",
	                                    [RIFT_ITEM_ASSET_TEXTURE] = "texture",
	                                    [RIFT_ITEM_ASSET_MODEL] = "model",
	                                    [RIFT_ITEM_ASSET_SOUND] = "sound"};
	for (size_t kind = RIFT_ITEM_ASSET_ICON; type && kind < RIFT_COUNT(names); kind++)
		if (rift_str_is(type->name, names[kind]))
			return (RiftItemAssetKind)kind;
	return RIFT_ITEM_ASSET_FILE;
}

/* In lower case, so that a mod can name another's asset without knowing how the file was spelt. */
static RiftStr asset_name(RiftArena *arena, RiftStr owner, RiftStr path)
{
	return rift_format(arena, "%.*s:%.*s", RIFT_STR_ARG(owner), RIFT_STR_ARG(rift_vfs_key(arena, path)));
}

RiftStr rift_asset_use(RiftAssetUses *uses, const RiftFileType *type, RiftStr path, RiftArena *arena)
{
	RiftStr owner = rift_id_owner(path), implied = type ? type->implied_extension : (RiftStr){0};
	if (path.size == 0)
		return path;
	path = rift_str_slice(path, owner.size ? owner.size + 1 : 0, SIZE_MAX);
	owner = owner.size ? owner : uses->project->id;
	if (implied.size)
		path = rift_format(arena, "%.*s%.*s", RIFT_STR_ARG(path), RIFT_STR_ARG(implied));
	const RiftVfsFile *file = rift_str_equal(owner, uses->project->id) ? rift_vfs_find(uses->vfs, path) : NULL;
	if (file)
		atomic_fetch_or(&uses->kinds[file - rift_vfs_files(uses->vfs).items], 1U << kind_of(type));
	return asset_name(arena, owner, path);
}

typedef struct Batch
{
	const RiftAssetUses *uses;
	RiftPictureCache *cache;
	bool is_compiled;
	RIFT_ARRAY(const RiftVfsFile *) files;
	RiftItemAsset *assets;
	bool *is_sound;
	RiftWorkerArenas *workers;
	RiftTask *task;
} Batch;

static void compile_picture(Batch *batch, const RiftVfsFile *file, RiftStr content, RiftItemAsset *asset, size_t worker)
{
	if (batch->cache && rift_picture_cache_find(batch->cache, content, asset))
		return;
	if (rift_picture_compile(file->path, content, batch->is_compiled ? asset : NULL, &batch->workers[worker].kept,
	                         batch->task) &&
	    batch->cache)
		rift_picture_cache_add(batch->cache, content, asset);
}

static RiftStr compile_model(Batch *batch, const RiftVfsFile *file, RiftStr content, RiftArena *arena, size_t worker)
{
	RiftItemModelFile *model = RIFT_NEW(&batch->workers[worker].kept, RiftItemModelFile, 1);
	*model = (RiftItemModelFile){.path = file->path, .bytes = content};
	rift_model_compile(batch->uses->project->folder, model, arena, &batch->workers[worker].kept, batch->task);
	batch->uses->models[file - rift_vfs_files(batch->uses->vfs).items] = model->is_read ? model : NULL;
	return model->bytes;
}

static void compile_asset(void *context, size_t index, size_t worker)
{
	Batch *batch = context;
	const RiftVfsFile *file = batch->files.items[index];
	RiftItemAsset *asset = &batch->assets[index];
	bool is_picture = asset->kind == RIFT_ITEM_ASSET_ICON || asset->kind == RIFT_ITEM_ASSET_TEXTURE;
	RiftArena *arena =
	    batch->is_compiled && !is_picture ? &batch->workers[worker].kept : &batch->workers[worker].scratch;
	RiftStr content;
	rift_arena_reset(&batch->workers[worker].scratch);
	if (!rift_vfs_read(batch->uses->vfs, file, MAX_ASSET_SIZE, arena, &content, batch->task))
		return;
	if (is_picture)
		compile_picture(batch, file, content, asset, worker);
	else
		asset->bytes = content;
	if (asset->kind == RIFT_ITEM_ASSET_SOUND)
		rift_sound_check(file->path, content, batch->task);
	if (asset->kind == RIFT_ITEM_ASSET_MODEL && batch->uses->project->folder.size)
		asset->bytes = compile_model(batch, file, content, arena, worker);
}

/* With a task of its own, which tells whether this asset was sound. */
static void compile_apart(void *context, size_t index, size_t worker)
{
	Batch *batch = context, apart = *batch;
	RiftTask own = {.jobs = 1};
	apart.task = &own;
	compile_asset(&apart, index, worker);
	batch->is_sound[index] = own.diagnostics.count == 0;
	rift_report_copies(batch->task, &own);
	rift_task_free(&own);
}

static void check_and_remember(Batch *batch)
{
	const RiftAssetUses *uses = batch->uses;
	batch->is_sound = RIFT_NEW(&batch->task->arena, bool, batch->files.count);
	rift_parallel_for(batch->task->jobs, batch->files.count, compile_apart, batch);
	for (size_t i = 0; i < batch->files.count; i++)
		if (batch->is_sound[i])
			rift_asset_remember(uses->memory, batch->files.items[i], batch->assets[i].kind,
			                    uses->models[batch->files.items[i] - rift_vfs_files(uses->vfs).items]);
}

/* A picture that is both an icon and a texture is built as the larger of the two. */
static RiftItemAssetKind highest_kind(unsigned kinds)
{
	unsigned kind = 0;
	while (kinds >>= 1)
		kind++;
	return (RiftItemAssetKind)kind;
}

static int compare_assets(const void *a, const void *b)
{
	return rift_str_compare(((const RiftItemAsset *)a)->name, ((const RiftItemAsset *)b)->name);
}

void rift_assets_compile(const RiftAssetUses *uses, RiftPictureCache *cache, RiftItems *items, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	RiftVfsFiles files = rift_vfs_files(uses->vfs);
	Batch batch = {.uses = uses, .cache = items ? cache : NULL, .is_compiled = items != NULL, .task = task};
	RiftItems unused = {0};
	items = items ? items : &unused;
	for (size_t i = 0; i < files.count; i++)
		if (uses->kinds[i] && !(uses->memory && rift_asset_recall(uses->memory, &files.items[i],
		                                                          highest_kind(uses->kinds[i]), &uses->models[i])))
		{
			RiftItemAsset asset = {.name = asset_name(arena, uses->project->id, files.items[i].path),
			                       .kind = highest_kind(uses->kinds[i])};
			RIFT_PUSH(arena, &batch.files, &files.items[i]);
			RIFT_PUSH(arena, &items->assets, asset);
		}
	batch.assets = items->assets.items;
	batch.workers = RIFT_NEW(arena, RiftWorkerArenas, task->jobs);
	if (uses->memory)
		check_and_remember(&batch);
	else
		rift_parallel_for(task->jobs, batch.files.count, compile_asset, &batch);
	rift_sort(batch.assets, batch.files.count, sizeof(RiftItemAsset), compare_assets);
	rift_workers_end(batch.workers, task->jobs, arena);
}

const RiftItemModelFile *rift_asset_model(const RiftAssetUses *uses, RiftStr name)
{
	RiftStr owner = rift_id_owner(name), path = rift_str_slice(name, owner.size + 1, SIZE_MAX);
	const RiftVfsFile *file = rift_str_equal(owner, uses->project->id) ? rift_vfs_find(uses->vfs, path) : NULL;
	return file ? uses->models[file - rift_vfs_files(uses->vfs).items] : NULL;
}
