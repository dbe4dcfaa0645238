#include "support/unit.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/output.h"
#include "base/path.h"
#include "base/suggest.h"
#include "base/table.h"

#include <stdlib.h>

static void arrays_and_tables_keep_what_they_are_given(void **state)
{
	RiftArena *arena = &((RiftTask *)*state)->arena;
	RiftStrList names = {0};
	RiftTable table = {0};
	for (size_t i = 0; i < 5000; i++)
	{
		RIFT_PUSH(arena, &names, rift_format(arena, "name%zu", i));
		assert_int_equal(rift_table_add(arena, &table, names.items[i], i), i);
	}
	for (size_t i = 0; i < names.count; i++)
		assert_int_equal(rift_table_get(&table, names.items[i]), i);
	assert_int_equal(rift_table_add(arena, &table, RIFT_STR("name7"), 1), 7);
	assert_true(rift_table_get(&table, RIFT_STR("name")) == RIFT_NONE);
}

static void ask_for_too_much(void *context, size_t index, size_t worker)
{
	(void)worker;
	if (index == 40)
		rift_alloc(context, SIZE_MAX / 4, 16);
}

static void run_greedy_jobs(void *context)
{
	rift_parallel_for(4, 100, ask_for_too_much, context);
}

static void running_out_of_memory_on_any_thread_ends_the_attempt(void **state)
{
	assert_false(rift_attempt(run_greedy_jobs, &((RiftTask *)*state)->arena));
}

static void numbers_read_back_exactly(void **state)
{
	uint64_t seed = 1;
	for (int i = 0; i < 3000; i++)
	{
		RiftBuffer out = {.arena = &((RiftTask *)*state)->arena};
		double number = (next_fraction(&seed) - 0.5) * (double)(next_random(&seed) % 100000), read = 0;
		rift_append_double(&out, number);
		assert_true(rift_parse_number(rift_buffer_text(&out), &read) && read == number);
		RiftStr decimal = rift_format(out.arena, "%.*f", i % 9, number);
		assert_true(rift_parse_number(decimal, &read) && read == strtod(decimal.data, NULL));
	}
}

static void only_whole_finite_numbers_parse(void **state)
{
	(void)state;
	double number;
	const char *refused[] = {"", "-", ".", "1,5", "1 ", " 1", "nan", "inf", "1e999", "0x10", "1.2.3", "1e"};
	for (size_t i = 0; i < RIFT_COUNT(refused); i++)
		assert_false(rift_parse_number(rift_str(refused[i]), &number));
	int64_t integer;
	assert_true(rift_parse_integer(RIFT_STR("-9223372036854775808"), &integer) && integer == INT64_MIN);
	assert_false(rift_parse_integer(RIFT_STR("9223372036854775808"), &integer));
}

static void text_stays_text(void **state)
{
	RiftBuffer out = {.arena = &((RiftTask *)*state)->arena};
	rift_append_json_string(&out, RIFT_STR("a\"\\\x01é\xFF"));
	rift_append_markup_text(&out, RIFT_STR("<a href='&'>"));
	rift_append_printable(&out, RIFT_STR("\033[2J\n"));
	assert_str(rift_buffer_text(&out), "\"a\\\"\\\\\\u0001é\uFFFD\"&lt;a href=&#39;&amp;&#39;&gt;\uFFFD[2J\n");
}

static void places_agree_with_counting(void **state)
{
	RiftArena *arena = &((RiftTask *)*state)->arena;
	const char *pieces[] = {"a", "\t", "é", "字", "😀", "\xE9", "a", "a", "a", "\n"};
	RiftBuffer text = {.arena = arena};
	RIFT_ARRAY(RiftPlace) expected = {0};
	rift_append(&text, "\xEF\xBB\xBF");
	uint64_t seed = 2;
	for (uint32_t i = 0, line = 1, column = 1; i < 4000; i++)
	{
		RIFT_PUSH(arena, &expected, (RiftPlace){.line = line, .column = column, .span = {(uint32_t)text.size, 1}});
		const char *piece = pieces[next_random(&seed) % (RIFT_COUNT(pieces) - (i > 2000))];
		rift_append(&text, piece);
		line += *piece == '\n';
		column = *piece == '\n' ? 1 : column + 1;
	}
	RiftSource source = {.text = rift_buffer_text(&text), .arena = arena};
	for (size_t i = expected.count; i--;)
	{
		RiftPlace place = rift_source_place(&source, expected.items[i].span);
		assert_int_equal(place.line, expected.items[i].line);
		assert_int_equal(place.column, expected.items[i].column);
		assert_ptr_equal(place.excerpt.data + place.excerpt_offset, text.data + place.span.offset);
	}
}

static void paths_cannot_climb_out(void **state)
{
	RiftArena *arena = &((RiftTask *)*state)->arena;
	RiftStr normal;
	assert_true(rift_path_normalize(arena, RIFT_STR("a\\b/..//./c.png"), &normal));
	assert_str(normal, "a/c.png");
	const char *refused[] = {"..", "a/../../b", "/etc", "\\\\host\\share", "C:x", "./C:/x"};
	for (size_t i = 0; i < RIFT_COUNT(refused); i++)
		assert_false(rift_path_normalize(arena, rift_str(refused[i]), &normal));
	assert_false(rift_real_path_within("/mods/a", "/mods/ab"));
	assert_str(rift_real_path_below("/mods/a", "/mods/ab/c"), "");
	assert_str(rift_real_path_below("/mods/a", "/mods/a/b/c"), "b/c");
	assert_str(rift_real_path_below("E:/", "E:/items/gun.ent"), "items/gun.ent");
}

static void suggestions_are_close_or_absent(void **state)
{
	(void)state;
	RiftSuggestion near = {.wanted = RIFT_STR("dmaage")}, far = {.wanted = RIFT_STR("colour")};
	const char *names[] = {"range", "damaged", "damage", "image"};
	for (size_t i = 0; i < RIFT_COUNT(names); i++)
	{
		rift_suggestion_offer(&near, rift_str(names[i]));
		rift_suggestion_offer(&far, rift_str(names[i]));
	}
	assert_str(near.best, "damage");
	assert_str(far.best, "");
	assert_int_equal(rift_edit_distance(RIFT_STR("kitten"), RIFT_STR("SITTING"), 5), 3);
}

static void findings_stop_at_a_million_with_an_error(void **state)
{
	RiftTask *task = *state;
	for (int i = 0; i < 1000010; i++)
	{
		RiftDiagnostic *finding = rift_report_copy(task, &(RiftDiagnostic){.severity = RIFT_ERROR});
		rift_set_severity(task, finding, RIFT_WARNING);
	}
	assert_int_equal(task->diagnostics.count, 1000001);
	assert_int_equal(task->diagnostics.items[1000000]->code, RIFT_DIAG_OVER_LIMIT);
	assert_int_equal(task->error_count, 1);
}

static void an_unfinished_output_leaves_the_old_file_alone(void **state)
{
	RiftTask *task = *state;
	const char *path = write_scratch_file(task, "out/deep/file", "old");
	RiftOutput output;
	assert_true(rift_output_open(&output, path, task));
	rift_output_append(&output, "new", 3);
	rift_output_discard(&output);

	assert_true(rift_output_open(&output, path, task));
	rift_output_claim(&output, UINT64_MAX);
	assert_false(rift_output_commit(&output, task));
	assert_non_null(find_diagnostic(task, RIFT_DIAG_CANNOT_WRITE));

	RiftStr content;
	RiftFolderEntries entries;
	assert_true(rift_file_read(&task->arena, path, 100, &content, task));
	assert_str(content, "old");
	assert_int_equal(rift_folder_list(&task->arena, scratch_path(task, "out/deep"), &entries), 0);
	assert_int_equal(entries.count, 1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(arrays_and_tables_keep_what_they_are_given),
	    TASK_TEST(running_out_of_memory_on_any_thread_ends_the_attempt),
	    TASK_TEST(numbers_read_back_exactly),
	    TASK_TEST(only_whole_finite_numbers_parse),
	    TASK_TEST(text_stays_text),
	    TASK_TEST(places_agree_with_counting),
	    TASK_TEST(paths_cannot_climb_out),
	    TASK_TEST(suggestions_are_close_or_absent),
	    TASK_TEST(findings_stop_at_a_million_with_an_error),
	    TASK_TEST(an_unfinished_output_leaves_the_old_file_alone),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
