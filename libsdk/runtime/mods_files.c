/* Mounting from disk: finding the bundles in a folder, and noticing when they change. */
#include "runtime/mods.h"
#include "runtime/verify.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct Found
{
	char *path;
	uint64_t stamp;
	/* One that is mounted and is at this path, or in memory. May be NULL. */
	RiftBundle *mounted;
} Found;

typedef struct Listing
{
	const RiftAllocator *allocator;
	RiftError *error;
	Found *files;
	size_t count, capacity;
} Listing;

typedef struct Visit
{
	Listing *listing;
	const char *folder;
	bool is_top, has_failed;
} Visit;

static char *join(const RiftAllocator *allocator, const char *folder, const char *name, RiftError *error)
{
	size_t folder_size = strlen(folder), name_size = strlen(name);
	size_t gap = folder_size && name_size && !strchr("/\\", folder[folder_size - 1]);
	char *path = rift_take_raw(allocator, folder_size + gap + name_size + 1, 1, error);
	if (!path)
		return NULL;
	memcpy(path, folder, folder_size + 1);
	path[folder_size] = '/';
	memcpy(path + folder_size + gap, name, name_size + 1);
	return path;
}

static bool add_file(Listing *listing, const char *path, uint64_t stamp, RiftBundle *mounted)
{
	if (listing->count == RIFT_MAX_MOUNTED)
		return RIFT_FAIL(listing->error, RIFT_ERROR_OVER_LIMIT, "more than %d bundles cannot be mounted",
		                 RIFT_MAX_MOUNTED);
	Found *files = rift_take_more(listing->allocator, listing->files, &listing->capacity, listing->count + 1,
	                              sizeof *files, listing->error);
	if (!files)
		return false;
	listing->files = files;
	files[listing->count] = (Found){join(listing->allocator, path, "", listing->error), stamp, mounted};
	return files[listing->count++].path != NULL;
}

static void free_listing(Listing *listing)
{
	for (size_t i = 0; i < listing->count; i++)
		rift_give_back(listing->allocator, listing->files[i].path);
	rift_give_back(listing->allocator, listing->files);
}

static bool has_bundle_extension(const char *name)
{
	size_t size = strlen(name), wanted = sizeof RIFT_BUNDLE_EXTENSION - 1;
	if (size < wanted || name[size - wanted] != '.')
		return false;
	for (size_t i = 1; i < wanted; i++)
		if ((name[size - wanted + i] | ('a' - 'A')) != RIFT_BUNDLE_EXTENSION[i])
			return false;
	return true;
}

static bool list_folder(Listing *listing, const char *folder, bool is_top);

/* Links are followed, since they are the player's own: to a project's bundle, or to a workshop's folder. */
static bool take_entry(const Visit *visit, const char *path, RiftFileInfo info)
{
	if (info.kind == RIFT_FILE_LINK && rift_os_info(path, &info) != 0)
		return true;
	if (info.kind == RIFT_FILE_FOLDER)
		return !visit->is_top || list_folder(visit->listing, path, false);
	return !has_bundle_extension(path) || add_file(visit->listing, path, rift_file_stamp(&info), NULL);
}

static bool visit_entry(void *context, const char *name, const RiftFileInfo *info)
{
	Visit *visit = context;
	if (name[0] == '.')
		return true;
	char *path = join(visit->listing->allocator, visit->folder, name, visit->listing->error);
	visit->has_failed = !path || !take_entry(visit, path, *info);
	rift_give_back(visit->listing->allocator, path);
	return !visit->has_failed;
}

static bool list_folder(Listing *listing, const char *folder, bool is_top)
{
	Visit visit = {listing, folder, is_top, false};
	int code = rift_os_list(folder, visit_entry, &visit);
	if (code && (is_top || code != ENOENT))
	{
		rift_cannot_read(folder, code, listing->error);
		return false;
	}
	return !visit.has_failed;
}

static int compare_paths(const void *a, const void *b)
{
	return strcmp(((const Found *)a)->path, ((const Found *)b)->path);
}

/* `mods` may be NULL. */
static bool list_bundles(Listing *listing, const char *folder, const RiftMods *mods)
{
	if (!list_folder(listing, folder, true))
		return false;
	if (listing->count == 0)
		return true;
	qsort(listing->files, listing->count, sizeof(Found), compare_paths);
	for (size_t i = 0; mods && i < mods->count; i++)
	{
		Found wanted = {.path = mods->bundles[i]->path};
		Found *found = bsearch(&wanted, listing->files, listing->count, sizeof(Found), compare_paths);
		if (found)
			found->mounted = mods->bundles[i];
	}
	return true;
}

static bool list_mounted(Listing *listing, const RiftMods *mods)
{
	for (size_t i = 0; i < mods->count; i++)
	{
		RiftBundle *bundle = mods->bundles[i];
		RiftFileInfo info = {0};
		uint64_t stamp = bundle->path[0] && rift_os_info(bundle->path, &info) == 0 ? rift_file_stamp(&info) : 0;
		if (!add_file(listing, bundle->path, stamp, bundle))
			return false;
	}
	return true;
}

static bool is_unchanged(const Found *file)
{
	return file->mounted && file->mounted->stamp == file->stamp;
}

static RiftBundle *open_found(const Found *file, const RiftOpenOptions *options, bool verifies, RiftError *error)
{
	if (is_unchanged(file))
		return rift_bundle_retain(file->mounted);
	RiftBundle *bundle =
	    file->mounted ? rift_bundle_reopen(file->mounted, error) : rift_bundle_open_file(file->path, options, error);
	if (!bundle || !verifies ||
	    (rift_verify_content(bundle, error) && rift_verify_maps(bundle, file->mounted, NULL, error)))
		return bundle;
	rift_bundle_close(bundle);
	return NULL;
}

/* `folder` may be NULL. */
static RiftMods *mount_listing(const Listing *listing, const char *folder, const RiftOpenOptions *options,
                               bool verifies)
{
	RiftBundle **bundles = RIFT_TAKE(listing->allocator, RiftBundle *, listing->count, listing->error);
	if (!bundles)
		return NULL;
	size_t count = 0;
	while (count < listing->count &&
	       (bundles[count] = open_found(&listing->files[count], options, verifies, listing->error)) != NULL)
		count++;
	RiftMods *mods = count == listing->count ? rift_mods_mount(bundles, count, options, listing->error) : NULL;
	for (size_t i = 0; i < count; i++)
		rift_bundle_close(bundles[i]);
	rift_give_back(listing->allocator, bundles);
	if (!mods || !folder || (mods->folder = join(listing->allocator, folder, "", listing->error)) != NULL)
		return mods;
	rift_mods_close(mods);
	return NULL;
}

RiftMods *rift_mods_open(const char *path, const RiftOpenOptions *options, RiftError *error)
{
	RiftOpenOptions chosen = options ? *options : (RiftOpenOptions){0};
	RiftFileInfo info;
	if (!path || rift_os_info(path, &info) != 0 || info.kind != RIFT_FILE_FOLDER)
	{
		RiftBundle *bundle = rift_bundle_open_file(path, options, error);
		RiftMods *mods = bundle ? rift_mods_mount(&bundle, 1, options, error) : NULL;
		rift_bundle_close(bundle);
		return mods;
	}
	Listing listing = {.allocator = &chosen.allocator, .error = error};
	RiftMods *mods = list_bundles(&listing, path, NULL) ? mount_listing(&listing, path, &chosen, false) : NULL;
	free_listing(&listing);
	return mods;
}

/* Zero if the files are those that are mounted. */
static uint64_t stamp_of_news(const Listing *listing, const RiftMods *mods)
{
	bool has_news = listing->count != mods->count;
	uint64_t stamp = rift_checksum_chain(0, listing->count);
	for (const Found *file = listing->files; listing->count && file < listing->files + listing->count; file++)
	{
		has_news |= !is_unchanged(file);
		stamp = rift_checksum_chain(stamp, file->stamp ^ rift_checksum(file->path, strlen(file->path)));
	}
	return has_news ? stamp : 0;
}

RiftMods *rift_mods_reload(RiftMods *mods, RiftError *error)
{
	RiftError failure = {0};
	Listing listing = {.allocator = &mods->options.allocator, .error = &failure};
	bool is_listed = mods->folder ? list_bundles(&listing, mods->folder, mods) : list_mounted(&listing, mods);
	uint64_t stamp = is_listed ? stamp_of_news(&listing, mods) : rift_checksum_chain(failure.kind, 0);
	bool is_old_news = atomic_exchange(&mods->seen_stamp, stamp) == stamp;
	RiftMods *fresh = NULL;
	if (is_listed && stamp && (!is_old_news || mods->is_worth_retrying))
	{
		fresh = mount_listing(&listing, mods->folder, &mods->options, true);
		/* On Windows, a file cannot be read while a virus scanner or a copy holds it. */
		mods->is_worth_retrying = failure.kind == RIFT_ERROR_CANNOT_READ || failure.kind == RIFT_ERROR_OUT_OF_MEMORY;
	}
	free_listing(&listing);
	if (error && failure.kind != RIFT_OK && !is_old_news)
		*error = failure;
	else
		rift_clear_error(error);
	return fresh;
}
