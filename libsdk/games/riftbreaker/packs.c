#include "games/riftbreaker/packs.h"

#include "base/builtin.h"
#include "base/output.h"
#include "base/path.h"
#include "base/process.h"
#include "base/version.h"
#include "check/learn.h"
#include "games/riftbreaker/rules.h"
#include "vfs/packs.h"

RiftVfs *rift_packs_files(RiftPacks *packs, RiftTask *task)
{
	return packs->files = packs->files ? packs->files : rift_vfs_open_packs(packs->folder, task);
}

/* Only what defines names, or shows which fields the game has, is worth unpacking. */
static bool is_of_no_use(void *context, RiftStr path)
{
	(void)context;
	return !rift_path_has_extension_among(
	    path, ".ent .variant .material .csv .resource .rt .pu .ess .biome .mission .dat .campaign .gui .logic");
}

static RiftStr make_index(RiftVfs *files, uint64_t stamp, RiftTask *task)
{
	RiftTask reading = rift_task_like(task);
	const RiftSchema *schema = rift_schema_load(RIFT_RIFTBREAKER, &reading);
	RiftLearner *learner = rift_learner_new(schema, &reading);
	RiftCheckHooks hooks[] = {{.skips = is_of_no_use}, rift_riftbreaker_hooks(), rift_learner_hooks(learner)};
	RiftCheckOptions options = {.schema = schema, .hooks = hooks, .hook_count = RIFT_COUNT(hooks)};
	const RiftCheck *check = rift_check_files(files, &options, &reading);

	RiftGameFile *listed = RIFT_NEW(&reading.arena, RiftGameFile, check->file_count);
	for (size_t i = 0; i < check->file_count; i++)
		listed[i] = (RiftGameFile){check->files[i].file->path, &check->files[i].summary};
	RiftStr learned = rift_learner_finish(learner), index = {0};
	/* The game's own mistakes are not the modder's, but a pack that cannot be read is news. */
	rift_keep_read_failures(&reading, 0);
	rift_report_copies(task, &reading);
	if (!reading.diagnostics.count)
		index = rift_game_names_write(&task->arena, stamp, listed, check->file_count, learned);
	rift_task_free(&reading);
	return index;
}

/* An index holds the numbers of kinds and what the schema lacked, so it is also stale when the program differs. */
static uint64_t with_program(uint64_t stamp)
{
	return rift_builtin_hash("schemas/" RIFT_RIFTBREAKER "/", rift_hash(RIFT_VERSION, sizeof RIFT_VERSION, stamp));
}

static const char *index_path(RiftArena *arena, const char *folder)
{
	const char *cache = rift_user_folder(arena, RIFT_CACHE_FOLDER), *real = rift_real_path(arena, folder);
	if (!cache || !real)
		return NULL;
	return rift_format(arena, "%s/packs-%016llx.index", cache, (unsigned long long)rift_hash(real, strlen(real), 0))
	    .data;
}

static void unmap_index(RiftPacks *packs)
{
	if (packs->mapped_index.data)
		rift_os_unmap(packs->mapped_index.data, packs->mapped_index.size);
	packs->mapped_index = (RiftStr){0};
}

/* Damage to what was learned shows as faults in its text. */
static bool use_index(RiftPacks *packs, RiftStr index, uint64_t stamp, RiftTask *task)
{
	size_t first = task->diagnostics.count;
	if (rift_game_names_open(&packs->names, index, stamp))
		packs->schema = rift_schema_load_with(RIFT_STR(RIFT_RIFTBREAKER), packs->names.learned, task);
	return !rift_take_diagnostics(task, first).count && packs->schema;
}

static bool use_kept_index(RiftPacks *packs, const char *path, uint64_t stamp, RiftTask *task)
{
	RiftFile file;
	if (!path || rift_os_open(path, &file) != 0)
		return false;
	const void *bytes;
	if (file.size && rift_os_map(&file, &bytes) == 0)
		packs->mapped_index = (RiftStr){bytes, (size_t)file.size};
	rift_os_close(&file);
	if (use_index(packs, packs->mapped_index, stamp, task))
		return true;
	unmap_index(packs);
	return false;
}

/* A cache that cannot be written only makes the next check slower. */
static void keep_index(const char *path, RiftStr index)
{
	RiftTask writing = {.jobs = 1};
	if (path)
		rift_file_write(path, index, &writing);
	rift_task_free(&writing);
}

RiftPacks *rift_packs_open(const char *folder, RiftTask *task)
{
	RiftPacks *packs = RIFT_NEW(&task->arena, RiftPacks, 1);
	packs->folder = rift_packs_holder(&task->arena, folder);
	uint64_t stamp;
	if (!rift_packs_stamp(packs->folder, &stamp, task))
		return NULL;
	stamp = with_program(stamp);
	const char *path = index_path(&task->arena, packs->folder);
	if (use_kept_index(packs, path, stamp, task))
		return packs;
	RiftStr index = rift_packs_files(packs, task) ? make_index(packs->files, stamp, task) : RIFT_STR("");
	if (!index.size)
	{
		rift_packs_close(packs);
		return NULL;
	}
	if (!use_index(packs, index, stamp, task))
		packs->schema = rift_schema_load(RIFT_RIFTBREAKER, task);
	keep_index(path, index);
	return packs;
}

void rift_packs_close(RiftPacks *packs)
{
	if (!packs)
		return;
	unmap_index(packs);
	rift_vfs_close(packs->files);
	packs->files = NULL;
}

RiftStr rift_packs_find(const RiftPacks *packs, const char *kind, RiftStr name)
{
	const RiftNameKind *known = rift_schema_name_kind(packs->schema, rift_str(kind));
	size_t entry = known ? rift_game_find(&packs->names, known, name) : RIFT_NONE;
	return entry == RIFT_NONE ? RIFT_STR("")
	                          : rift_game_entry_name(&packs->names, rift_game_entry_file(&packs->names, entry));
}
