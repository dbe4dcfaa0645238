/* NOLINTNEXTLINE(bugprone-reserved-identifier): asks the C library for symlink and mkfifo. */
#define _POSIX_C_SOURCE 200809L
#include "support/unit.h"

#include "base/buffer.h"
#include "base/output.h"
#include "vfs/packs.h"
#include "vfs/vfs.h"

#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

/* `members` holds names and contents in turn, and ends with NULL. */
static const char *write_zip(RiftTask *task, const char *name, const char *const *members)
{
	const char *path = write_scratch_file(task, name, "");
	zip_t *zip = zip_open(path, ZIP_TRUNCATE, NULL);
	assert_non_null(zip);
	for (; *members; members += 2)
		assert_true(zip_file_add(zip, members[0], zip_source_buffer(zip, members[1], strlen(members[1]), 0), 0) >= 0);
	assert_int_equal(zip_close(zip), 0);
	return path;
}

static RiftStr listing(RiftTask *task, const RiftVfs *vfs)
{
	RiftBuffer out = {.arena = &task->arena};
	RiftVfsFiles files = rift_vfs_files(vfs);
	for (size_t i = 0; i < files.count; i++)
		rift_append_format(&out, "%s;", files.items[i].path.data);
	return rift_buffer_text(&out);
}

static RiftStr content_of(RiftTask *task, RiftVfs *vfs, const char *path)
{
	const RiftVfsFile *file = rift_vfs_find(vfs, rift_str(path));
	assert_non_null(file);
	RiftStr content = {0};
	assert_true(rift_vfs_read(vfs, file, 1 << 20, &task->arena, &content, task));
	return content;
}

static void finds_files_by_windows_rules(void **state)
{
	RiftTask *task = *state;
	write_scratch_file(task, "rules/Entities/Änder.ent", "one");
	write_scratch_file(task, "rules/.manifest", "");
	write_scratch_file(task, "rules/build/old.ent", "");
	write_scratch_file(task, "rules/.git/config", "");
	write_scratch_file(task, "rules/gui/build/menu.gui", "");
	RiftVfs *vfs = rift_vfs_open(scratch_path(task, "rules"), task);
	assert_str(listing(task, vfs), ".manifest;Entities/Änder.ent;gui/build/menu.gui;");
	assert_str(content_of(task, vfs, ".\\entities\\äNDER.ENT"), "one");
	assert_null(rift_vfs_find(vfs, RIFT_STR("../rules/.manifest")));

	RiftVfs *below = rift_vfs_open_below(vfs, RIFT_STR("Entities"));
	assert_str(content_of(task, below, "änder.ent"), "one");
	rift_vfs_close(below);
	rift_vfs_close(vfs);
	assert_int_equal(task->diagnostics.count, 0);
}

static void follows_only_links_that_stay_inside(void **state)
{
	RiftTask *task = *state;
	write_scratch_file(task, "links/mod/a/real.ent", "real");
	write_scratch_file(task, "links/mod2/secret.ent", "secret");
	assert_int_equal(symlink("a/real.ent", scratch_path(task, "links/mod/alias.ent")), 0);
	assert_int_equal(symlink("../mod2/secret.ent", scratch_path(task, "links/mod/leak.ent")), 0);
	assert_int_equal(symlink("..", scratch_path(task, "links/mod/a/loop")), 0);
	assert_int_equal(mkfifo(scratch_path(task, "links/mod/pipe.ent"), 0600), 0);
	RiftVfs *vfs = rift_vfs_open(scratch_path(task, "links/mod"), task);
	assert_str(listing(task, vfs), "a/real.ent;alias.ent;");
	assert_int_equal(task->diagnostics.count, 1);
	assert_str(find_diagnostic(task, RIFT_DIAG_OUTSIDE_FOLDER)->place.file, "leak.ent");
	rift_vfs_close(vfs);
}

static void names_files_that_windows_cannot_tell_apart(void **state)
{
	RiftTask *task = *state;
	write_scratch_file(task, "clash/Rifle.ent", "");
	write_scratch_file(task, "clash/rifle.ent", "");
	rift_vfs_close(rift_vfs_open(scratch_path(task, "clash"), task));
	assert_str(find_diagnostic(task, RIFT_DIAG_NAME_CLASH)->place.file, "rifle.ent");
}

#define PACKS_WELL "again and again and again and again and again and again and again"

static void reads_a_zip_like_a_folder(void **state)
{
	RiftTask *task = *state;
	const char *members[] = {"gui\\a.csv", PACKS_WELL, "empty.dat", "", "__MACOSX/x", "", "../evil.ent", "", NULL};
	RiftVfs *vfs = rift_vfs_open(write_zip(task, "mod.zip", members), task);
	assert_str(listing(task, vfs), "empty.dat;gui/a.csv;");
	assert_str(content_of(task, vfs, "GUI/a.csv"), PACKS_WELL);
	assert_str(content_of(task, vfs, "empty.dat"), "");
	assert_non_null(find_diagnostic(task, RIFT_DIAG_OUTSIDE_FOLDER));

	RiftStr start;
	const RiftVfsFile *file = rift_vfs_find(vfs, RIFT_STR("gui/a.csv"));
	assert_true(rift_vfs_read_start(vfs, file, 9, &task->arena, &start, task));
	assert_str(start, "again and");
	assert_false(rift_vfs_read(vfs, file, 9, &task->arena, &start, task));
	assert_non_null(find_diagnostic(task, RIFT_DIAG_OVER_LIMIT));
	rift_vfs_close(vfs);
}

static void a_damaged_zip_never_gives_wrong_content(void **state)
{
	RiftTask *task = *state;
	RiftStr good;
	const char *path = write_zip(task, "damaged.zip", (const char *[]){"a.ent", PACKS_WELL, NULL});
	assert_true(rift_file_read(&task->arena, path, 1000, &good, task));
	for (size_t at = 0; at < good.size; at++)
	{
		RiftTask attempt = {.jobs = 1};
		char *bytes = rift_alloc_copy(&attempt.arena, good.data, good.size, 1);
		bytes[at] ^= 0x10;
		assert_true(rift_file_write(path, (RiftStr){bytes, good.size}, &attempt));
		RiftVfs *vfs = rift_vfs_open(path, &attempt);
		RiftStr content;
		if (vfs && rift_vfs_files(vfs).count &&
		    rift_vfs_read(vfs, rift_vfs_files(vfs).items, 1000, &attempt.arena, &content, &attempt))
			assert_str(content, PACKS_WELL);
		else
			assert_true(rift_task_failed(&attempt));
		rift_vfs_close(vfs);
		rift_task_free(&attempt);
	}
}

static void later_packs_override_and_a_change_shows(void **state)
{
	RiftTask *task = *state;
	write_zip(task, "game/packs/a_base.zip", (const char *[]){"x.ent", "old", "y.ent", "kept", NULL});
	write_zip(task, "game/packs/B_patch.zip", (const char *[]){"X.ent", "new", NULL});
	const char *game = scratch_path(task, "game");
	RiftVfs *vfs = rift_vfs_open_packs(game, task);
	assert_str(listing(task, vfs), "X.ent;y.ent;");
	assert_str(content_of(task, vfs, "x.ent"), "new");
	assert_str(rift_vfs_archive_name(vfs, rift_vfs_find(vfs, RIFT_STR("y.ent"))), "a_base.zip");
	rift_vfs_close(vfs);

	uint64_t before = 0, again = 0, after = 0;
	assert_true(rift_packs_stamp(game, &before, task) && rift_packs_stamp(game, &again, task));
	write_zip(task, "game/packs/B_patch.zip", (const char *[]){"X.ent", "newer", NULL});
	assert_true(rift_packs_stamp(game, &after, task));
	assert_true(before == again && before != after);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(finds_files_by_windows_rules),
	    TASK_TEST(follows_only_links_that_stay_inside),
	    TASK_TEST(names_files_that_windows_cannot_tell_apart),
	    TASK_TEST(reads_a_zip_like_a_folder),
	    TASK_TEST(a_damaged_zip_never_gives_wrong_content),
	    TASK_TEST(later_packs_override_and_a_change_shows),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
