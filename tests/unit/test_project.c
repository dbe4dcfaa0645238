#include "support/unit.h"

#include "project/project.h"

static bool allows(const char *range_text, const char *version_text)
{
	RiftVersionRange range;
	RiftModVersion version;
	assert_true(rift_version_range_parse(rift_str(range_text), &range));
	assert_true(rift_version_parse(rift_str(version_text), &version));
	return version >= range.lowest && version < range.below;
}

static void ranges_have_these_ends(void **state)
{
	(void)state;
	/* The range, the last version before it, its first and last, and the first after it. */
	static const char *const cases[][5] = {
	    {"^1.2", "1.1.65535", "1.2", "1.65535.65535", "2"}, {"1.2.3", "1.2.2", "1.2.3", "1.9", "2.0.0"},
	    {"^0.3.1", "0.3.0", "0.3.1", "0.3.99", "0.4"},      {"^0.0.3", "0.0.2", "0.0.3", "0.0.3", "0.0.4"},
	    {"~1.2.3", "1.2.2", "1.2.3", "1.2.99", "1.3"},      {"=1.2", "1.1.9", "1.2", "1.2.99", "1.3"},
	    {"1.2.x", "1.1.9", "v1.2", "1.2.99", "1.3"},        {">= 1.2, <3", "1.1", "1.2", "2.99", "3"},
	    {">1.2 <=2", "1.2.9", "1.3", "2.99", "3"},
	};
	for (size_t i = 0; i < RIFT_COUNT(cases); i++)
		for (size_t j = 1; j < 5; j++)
			assert_int_equal(allows(cases[i][0], cases[i][j]), j == 2 || j == 3);
	assert_true(allows("*", "0") && allows("*", "65535.65535.65535"));
}

static void other_text_is_refused(void **state)
{
	(void)state;
	static const char *const cases[] = {"1.2.3.4", "1..2", "-1", "+1", "65536", "1.x.2", "1.0-beta", "=>1", "^", "one"};
	for (size_t i = 0; i < RIFT_COUNT(cases); i++)
	{
		RiftVersionRange range;
		RiftModVersion version;
		assert_false(rift_version_range_parse(rift_str(cases[i]), &range));
		assert_false(rift_version_parse(rift_str(cases[i]), &version));
	}
}

static void any_bytes_give_a_plain_id(void **state)
{
	RiftTask *task = *state;
	uint64_t seed = 1;
	for (size_t round = 0; round < 2000; round++)
	{
		char name[200];
		size_t size = next_random(&seed) % sizeof name;
		for (size_t i = 0; i < size; i++)
			name[i] = (char)(next_random(&seed) % (round % 2 ? 128 : 256));
		assert_true(rift_is_plain_id(rift_plain_id(&task->arena, (RiftStr){name, size})));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(ranges_have_these_ends),
	    cmocka_unit_test(other_text_is_refused),
	    TASK_TEST(any_bytes_give_a_plain_id),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
