#include "pipeline/watch.h"

#include "base/path.h"
#include "base/table.h"
#include "format/container.h"
#include "project/project.h"

/* For changes that the system does not tell of. A large project is looked at more seldom. */
#define SECONDS_BETWEEN_LOOKS 0.25
#define IDLE_FOR_EACH_LOOK 20

typedef struct Look
{
	RiftTask unheard;
	RiftFileInfo output;
	/* A real path, or empty. */
	RiftStr glb_folder;
	uint64_t stamp;
	RIFT_ARRAY(const char *) folders;
} Look;

/* The build's own bundle or log would otherwise start the next build. */
static bool may_be_source(const Look *look, const RiftVfsFile *file)
{
	return !rift_path_has_extension_among(file->path,
	                                      RIFT_BUNDLE_EXTENSION " .log .out .txt .md .tmp .swp .bak .html") &&
	       (file->size != look->output.size || file->stamp != look->output.modified_ns);
}

static bool is_baked_map(Look *look, RiftStr top, const RiftVfsFile *file)
{
	RiftArena *arena = &look->unheard.arena;
	return look->glb_folder.size && rift_path_has_extension(file->path, ".glb") &&
	       rift_str_is(look->glb_folder,
	                   rift_real_path(arena, rift_path_join(arena, top, rift_path_folder(file->path)).data));
}

static void look_at_file(Look *look, RiftStr top, const RiftVfsFile *file, const RiftVfsFile *previous)
{
	RiftArena *arena = &look->unheard.arena;
	uint64_t state[] = {file->size, (uint64_t)file->stamp};
	if (may_be_source(look, file) && !is_baked_map(look, top, file))
		look->stamp = rift_hash(state, sizeof state, rift_hash(file->path.data, file->path.size, look->stamp));
	if (!previous || !rift_str_equal(rift_path_folder(previous->path), rift_path_folder(file->path)))
		RIFT_PUSH(arena, &look->folders, rift_path_join(arena, top, rift_path_folder(file->path)).data);
}

static void look_at_tops(Look *look, const RiftStrList *tops)
{
	for (size_t i = 0; i < tops->count; i++)
		RIFT_PUSH(&look->unheard.arena, &look->folders, tops->items[i].data);
	for (size_t i = 0; i < tops->count; i++)
	{
		RiftVfs *tree = rift_vfs_open(tops->items[i].data, &look->unheard);
		RiftVfsFiles files = rift_vfs_files(tree);
		for (size_t j = 0; j < files.count; j++)
			look_at_file(look, tops->items[i], &files.items[j], j ? &files.items[j - 1] : NULL);
		rift_vfs_close(tree);
	}
}

static void find_tops(RiftWatch *watch)
{
	RiftTask unheard = {.jobs = 1};
	RiftNeighbours neighbours = {.arena = &unheard.arena};
	RiftProject project;
	rift_arena_reset(&watch->arena);
	watch->tops = (RiftStrList){0};
	RIFT_PUSH(&watch->arena, &watch->tops, rift_str(watch->top));
	rift_project_load(watch->top, &project, &unheard);
	for (size_t i = 0; i < project.dependencies.count; i++)
	{
		const char *folder = rift_dependency_find(&project, &project.dependencies.items[i], &neighbours, &unheard);
		if (folder)
			RIFT_PUSH(&watch->arena, &watch->tops, rift_str_copy(&watch->arena, rift_str(folder)));
	}
	rift_task_free(&unheard);
}

static uint64_t take_stamp(RiftWatch *watch, bool listens)
{
	Look look = {.unheard.jobs = 1, .output = watch->output};
	if (watch->glb_folder)
		look.glb_folder = rift_str(rift_real_path(&look.unheard.arena, watch->glb_folder));
	look_at_tops(&look, &watch->tops);
	if (listens)
		rift_notifier_listen(&watch->notifier, look.folders.items, look.folders.count, watch->tops.count);
	rift_task_free(&look.unheard);
	return look.stamp;
}

void rift_watch_wait(RiftWatch *watch)
{
	bool is_first = watch->tops.count == 0;
	find_tops(watch);
	double start = rift_os_seconds();
	uint64_t stamp = take_stamp(watch, true);
	double pause = SECONDS_BETWEEN_LOOKS + IDLE_FOR_EACH_LOOK * (rift_os_seconds() - start);
	while (!is_first && stamp == watch->stamp)
	{
		rift_notifier_wait(&watch->notifier, pause);
		stamp = take_stamp(watch, false);
	}
	watch->stamp = stamp;
}

bool rift_watch_has_news(RiftWatch *watch)
{
	return take_stamp(watch, false) != watch->stamp;
}

void rift_watch_end(RiftWatch *watch)
{
	rift_notifier_close(&watch->notifier);
	rift_arena_free(&watch->arena);
}
