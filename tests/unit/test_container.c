#include "base/file.h"
#include "base/output.h"
#include "bundle/writer.h"
#include "runtime/section.h"
#include "support/reseal.h"
#include "support/unit.h"

#define LATER_KIND RIFT_SECTION_KIND('N', 'E', 'W', 'S')
#define LARGE_SIZE 700001

static const RiftProject project = {.id = {"test", 4}, .language = {"en", 2}};

static char *noise(RiftTask *task, size_t size, uint64_t seed)
{
	char *bytes = rift_alloc_raw(&task->arena, size, 1);
	for (size_t i = 0; i < size; i++)
		bytes[i] = (char)next_random(&seed);
	return bytes;
}

static RiftStr commit(RiftTask *task, RiftBundleWriter *writer, const char *path)
{
	uint64_t size = 0;
	RiftStr bytes;
	assert_true(
	    rift_writer_commit(writer, &(RiftBundleIdentity){.project = &project, .game = RIFT_STR("game")}, &size));
	assert_true(rift_file_read(&task->arena, path, size, &bytes, task));
	assert_int_equal(bytes.size, size);
	return bytes;
}

/* An empty section, and a large one that is appended in pieces of up to `piece` bytes. */
static RiftStr write_sample(RiftTask *task, const char *path, size_t piece)
{
	const char *bytes = noise(task, LARGE_SIZE, 1);
	RiftBundleWriter *writer = rift_writer_open(path, task);
	rift_section_begin(writer, LATER_KIND, 9);
	rift_section_end(writer, 0);
	rift_section_begin(writer, LATER_KIND, 2);
	uint64_t seed = piece;
	for (size_t at = 0, size; at < LARGE_SIZE; at += size)
	{
		size = next_random(&seed) % (piece + 1);
		size = RIFT_MIN(size, LARGE_SIZE - at);
		assert_int_equal(rift_section_append(writer, bytes + at, size), at);
	}
	rift_section_end(writer, rift_section_hash(writer));
	return commit(task, writer, path);
}

static RiftErrorKind opening(RiftStr bytes)
{
	RiftError error = {0};
	rift_bundle_close(rift_bundle_open(bytes.data, bytes.size, NULL, &error));
	return error.kind;
}

static RiftSectionEntry *last_entry(RiftStr bytes)
{
	return (RiftSectionEntry *)(bytes.data + bytes.size) - 1;
}

static void the_bytes_do_not_depend_on_how_they_were_appended(void **state)
{
	const char *path = scratch_path(*state, "a.rift");
	RiftStr first = write_sample(*state, path, 3);
	for (size_t piece = 100; piece < (size_t)10 * LARGE_SIZE; piece *= 7)
		assert_true(rift_str_equal(write_sample(*state, path, piece), first));
}

static void a_section_of_an_unknown_kind_is_skipped_unless_required(void **state)
{
	RiftStr bytes = write_sample(*state, scratch_path(*state, "a.rift"), 5000);
	RiftBundle *bundle = rift_bundle_open(bytes.data, bytes.size, NULL, NULL);
	assert_true(rift_bundle_verify(bundle, NULL));
	size_t count;
	const RiftSection *sections = rift_sections_of(bundle, LATER_KIND, &count);
	assert_int_equal(count, 2);
	assert_ptr_equal(rift_section_find(bundle, LATER_KIND, 9), &sections[1]);
	assert_null(rift_section_find(bundle, LATER_KIND, 3));
	assert_memory_equal(rift_section_range(sections, 0, LARGE_SIZE, 1, 1, NULL), noise(*state, LARGE_SIZE, 1),
	                    LARGE_SIZE);
	rift_bundle_close(bundle);

	last_entry(bytes)->flags = RIFT_SECTION_REQUIRED;
	reseal_bundle((unsigned char *)bytes.data, bytes.size);
	assert_int_equal(opening(bytes), RIFT_ERROR_TOO_NEW);
}

static void a_later_format_is_too_new_and_other_files_are_no_bundle(void **state)
{
	RiftStr bytes = write_sample(*state, scratch_path(*state, "a.rift"), 5000);
	((RiftBundleHeader *)bytes.data)->format = 2;
	assert_int_equal(opening(bytes), RIFT_ERROR_DAMAGED);
	reseal_bundle((unsigned char *)bytes.data, bytes.size);
	assert_int_equal(opening(bytes), RIFT_ERROR_TOO_NEW);
	assert_int_equal(opening((RiftStr){noise(*state, 500, 2), 500}), RIFT_ERROR_NOT_A_BUNDLE);
	assert_int_equal(opening((RiftStr){0}), RIFT_ERROR_NOT_A_BUNDLE);
}

static void sections_cannot_claim_more_than_the_file_has(void **state)
{
	RiftStr bytes = write_sample(*state, scratch_path(*state, "a.rift"), 5000);
	RiftSectionEntry *empty = last_entry(bytes);
	empty->offset = empty[-1].offset;
	empty->size = empty[-1].size;
	reseal_bundle((unsigned char *)bytes.data, bytes.size);
	assert_int_equal(opening(bytes), RIFT_ERROR_DAMAGED);
}

static void a_block_is_verified_when_it_is_first_used(void **state)
{
	RiftStr bytes = write_sample(*state, scratch_path(*state, "a.rift"), 5000);
	const uint64_t bad = (uint64_t)70 * RIFT_CHECKED_BLOCK;
	((char *)bytes.data)[last_entry(bytes)[-1].offset + bad + 5] ^= 1;
	RiftBundle *bundle = rift_bundle_open(bytes.data, bytes.size, NULL, NULL);
	const RiftSection *section = rift_section_find(bundle, LATER_KIND, 2);
	RiftError error;
	assert_non_null(rift_section_range(section, 0, bad, 1, 1, &error));
	assert_non_null(rift_section_range(section, bad + RIFT_CHECKED_BLOCK, 100000, 1, 1, &error));
	for (int attempt = 0; attempt < 2; attempt++)
	{
		assert_null(rift_section_range(section, 0, bad + 1, 1, 1, &error));
		assert_int_equal(error.kind, RIFT_ERROR_DAMAGED);
	}
	assert_null(rift_section_range(section, LARGE_SIZE, 1, 1, 1, NULL));
	assert_null(rift_section_range(section, 8, UINT64_MAX / 4 + 1, 8, 8, NULL));
	assert_null(rift_section_range(section, 2, 1, 4, 4, NULL));
	assert_false(rift_bundle_verify(bundle, NULL));
	rift_bundle_close(bundle);
}

static void a_section_carried_over_is_the_same_as_one_written_anew(void **state)
{
	const char *path = scratch_path(*state, "a.rift");
	RiftStr first = write_sample(*state, path, 5000);
	RiftBundleWriter *writer = rift_writer_open(path, *state);
	assert_true(rift_section_carry_over(writer, LATER_KIND, 9));
	assert_false(rift_section_carry_over(writer, LATER_KIND, 3));
	assert_true(rift_section_carry_over(writer, LATER_KIND, 2));
	assert_true(rift_str_equal(commit(*state, writer, path), first));

	((char *)first.data)[9000] ^= 1;
	assert_true(rift_file_write(path, first, *state));
	writer = rift_writer_open(path, *state);
	assert_false(rift_section_carry_over(writer, LATER_KIND, 2));
	rift_writer_discard(writer);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(the_bytes_do_not_depend_on_how_they_were_appended),
	    TASK_TEST(a_section_of_an_unknown_kind_is_skipped_unless_required),
	    TASK_TEST(a_later_format_is_too_new_and_other_files_are_no_bundle),
	    TASK_TEST(sections_cannot_claim_more_than_the_file_has),
	    TASK_TEST(a_block_is_verified_when_it_is_first_used),
	    TASK_TEST(a_section_carried_over_is_the_same_as_one_written_anew),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
