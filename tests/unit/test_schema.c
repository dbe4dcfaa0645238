#include "support/unit.h"

#include "resolve/game_names.h"
#include "schema/likeness.h"

static const RiftField *declare(RiftTask *task, const char *declaration)
{
	RiftStr text = rift_format(&task->arena, "blocks\n{\n\tA\n\t{\n\t\tfields { x %s }\n\t}\n}", declaration);
	const RiftSchema *schema = rift_schema_parse(RIFT_STR("game.ent"), rift_padded_copy(&task->arena, text), task);
	assert_non_null(schema);
	return rift_block_field(rift_schema_block(schema, RIFT_STR("A")), RIFT_STR("x"));
}

static RiftValues read_all(RiftTask *task, const char *declaration, const char *name, const char *text)
{
	const RiftField *field = declare(task, declaration);
	RiftDoc *doc = rift_doc_read(&task->arena, rift_str(name), rift_padded_copy(&task->arena, rift_str(text)), task);
	RiftValues values = {0};
	RIFT_EACH_NAMED (node, &doc->root, "x")
	{
		rift_field_read(field, doc, node, &task->arena, &values, NULL);
	}
	return values;
}

static RiftValues read_text(RiftTask *task, const char *declaration, const char *text)
{
	RiftValues values = {0};
	rift_field_read_text(declare(task, declaration), rift_str(text), (RiftPlace){0}, &task->arena, &values, NULL);
	return values;
}

static void settings_may_follow_a_list_of_quoted_words(void **state)
{
	const RiftField *field = declare(*state, "{ values \"won\" \"doc\" default \"won\" doc \"The end.\" }");
	assert_int_equal(field->enumeration->words.count, 2);
	assert_int_equal(field->defaults.count, 1);
	assert_str(field->doc, "The end.");
	assert_int_equal(declare(*state, "{ values min max type key }")->enumeration->words.count, 4);
}

static void numbers_as_people_write_them(void **state)
{
	assert_true(read_text(*state, "number", "15%").items->number == 0.15);
	assert_true(read_text(*state, "number", " 0,5 ").items->number == 0.5);
	assert_true(read_text(*state, "number", "0,125").items->number == 0.125);
	assert_true(read_text(*state, "integer", "9007199254740993").items->integer == 9007199254740993);
	assert_int_equal(read_text(*state, "integer", "12.0").items->integer, 12);
	assert_int_equal(read_text(*state, "boolean", "Yes").items->integer, 1);
	const char *const refused[][2] = {{"number", "1,500"},  {"number", "nan"},   {"number", ""},   {"integer", "1.5"},
	                                  {"integer", "1,000"}, {"integer", "1e30"}, {"boolean", "2"}, {"duration", "-1s"}};
	for (size_t i = 0; i < RIFT_COUNT(refused); i++)
		assert_int_equal(read_text(*state, refused[i][0], refused[i][1]).count, 0);
}

static void durations_are_exact_microseconds(void **state)
{
	const char *const spellings[] = {"0.4s", "400ms", "0.4", "0,4 s", "400 MS"};
	for (size_t i = 0; i < RIFT_COUNT(spellings); i++)
		assert_int_equal(read_text(*state, "duration", spellings[i]).items->integer, 400000);
	assert_int_equal(read_text(*state, "{ type duration max 1min }", "61s").count, 0);
}

static void dates_that_read_one_way(void **state)
{
	(void)state;
	const char *const yearly[] = {"10-26", "26 October", "Oct 26", "26.10.", "26/10", "10/26", "26th of oct"};
	const char *const dated[] = {"2024-01-05", "5 Jan 2024", "January 5, 2024", "5.1.2024", "2024/1/5"};
	const char *const refused[] = {"10/11", "5/1/2024", "2023-02-29", "13-13", "October", "26", "", "26 Oct 24"};
	RiftDate date;
	for (size_t i = 0; i < RIFT_COUNT(yearly); i++)
		assert_true(rift_parse_date(rift_str(yearly[i]), &date) && !date.year && date.month == 10 && date.day == 26);
	for (size_t i = 0; i < RIFT_COUNT(dated); i++)
		assert_true(rift_parse_date(rift_str(dated[i]), &date) && date.year == 2024 && date.month == 1 &&
		            date.day == 5);
	for (size_t i = 0; i < RIFT_COUNT(refused); i++)
		assert_false(rift_parse_date(rift_str(refused[i]), &date));
}

static void colours_and_vectors(void **state)
{
	const double orange[] = {1, 0x88 / 255.0, 0, 1}, up[] = {0, 2, 0, 0};
	assert_memory_equal(read_text(*state, "colour", "#f80").items->parts, orange, sizeof orange);
	assert_memory_equal(read_text(*state, "colour", "#FF8800ff").items->parts, orange, sizeof orange);
	assert_int_equal(read_text(*state, "colour", "255 136 0").count, 0);
	assert_memory_equal(read_all(*state, "vector3", "a.ent", "x { y 2 }").items->parts, up, sizeof up);
	assert_memory_equal(read_all(*state, "vector3", "a.json", "{\"x\": [0, 2, 0]}").items->parts, up, sizeof up);
}

static void a_list_is_the_same_however_it_is_written(void **state)
{
	const char *const forms[][2] = {{"a.ent", "x 1 2 3"},
	                                {"a.ent", "x 1\nx \"2 3\""},
	                                {"a.ent", "x\n{\n\t1\n\tint 2\n\t\"3\"\n}"},
	                                {"a.json", "{\"x\": [1, 2, 3]}"},
	                                {"a.xml", "<riftmod><x>1</x><x>2 3</x></riftmod>"}};
	for (size_t i = 0; i < RIFT_COUNT(forms); i++)
	{
		RiftValues values = read_all(*state, "\"list integer\"", forms[i][0], forms[i][1]);
		assert_int_equal(values.count, 3);
		for (size_t j = 0; j < values.count; j++)
			assert_int_equal(values.items[j].integer, j + 1);
	}
}

static void flags_add_up(void **state)
{
	const char *flags = "{ type flags values a b c }";
	assert_int_equal(read_text(*state, flags, "C | a").items->flags, 5);
	RiftValues values = read_all(*state, flags, "a.json", "{\"x\": [\"a\", \"b\"]}");
	assert_int_equal(values.count, 1);
	assert_true(values.items && values.items->flags == 3);
}

static void slips_are_told_from_other_names(void **state)
{
	(void)state;
	const char *const slips[][2] = {{"optinal", "optional"},
	                                {"Mesh", "mesh"},
	                                {"group_di", "group_id"},
	                                {"regenaratoin_cooldown", "regeneration_cooldown"}};
	const char *const others[][2] = {{"max_value", "min_value"},
	                                 {"size_mode_z", "size_mode_x"},
	                                 {"collision_2d", "collision_3d"},
	                                 {"level_4", "level_3"},
	                                 {"ammo_spread_factor", "ammo_speed_factor"}};
	for (size_t i = 0; i < RIFT_COUNT(slips); i++)
		assert_true(rift_is_slip(rift_str(slips[i][0]), rift_str(slips[i][1])));
	for (size_t i = 0; i < RIFT_COUNT(others); i++)
		assert_false(rift_is_slip(rift_str(others[i][0]), rift_str(others[i][1])));
}

static void a_damaged_index_of_the_game_is_never_read_out_of_bounds(void **state)
{
	RiftTask *task = *state;
	RiftNameKind kind = {.name = RIFT_STR("blueprint")};
	RiftSummary summary = {.arena = &task->arena, .scratch = &task->arena};
	rift_summary_define(&summary, &kind, RIFT_STR("wall"), (RiftSpan){0});
	RiftStr whole =
	    rift_game_names_write(&task->arena, 7, &(RiftGameFile){RIFT_STR("A/b.ent"), &summary}, 1, RIFT_STR("x"));
	RiftGameNames names;
	assert_false(rift_game_names_open(&names, whole, 8));
	assert_true(rift_game_names_open(&names, whole, 7));
	size_t entry = rift_game_find(&names, &kind, RIFT_STR("wall"));
	assert_str(rift_game_entry_name(&names, rift_game_entry_file(&names, entry)), "a/b.ent");
	for (size_t at = 0; at < whole.size; at++)
	{
		assert_false(rift_game_names_open(&names, rift_str_slice(whole, 0, at), 7));
		char *damaged = rift_alloc_copy(&task->arena, whole.data, whole.size, 1);
		damaged[at] ^= 0x55;
		entry = rift_game_names_open(&names, (RiftStr){damaged, whole.size}, 7)
		            ? rift_game_find(&names, &kind, RIFT_STR("wall"))
		            : RIFT_NONE;
		if (entry != RIFT_NONE)
			assert_true(rift_game_entry_name(&names, rift_game_entry_file(&names, entry)).size <= names.text.size);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(settings_may_follow_a_list_of_quoted_words),
	    TASK_TEST(numbers_as_people_write_them),
	    TASK_TEST(durations_are_exact_microseconds),
	    TASK_TEST(dates_that_read_one_way),
	    TASK_TEST(colours_and_vectors),
	    TASK_TEST(a_list_is_the_same_however_it_is_written),
	    TASK_TEST(flags_add_up),
	    TASK_TEST(slips_are_told_from_other_names),
	    TASK_TEST(a_damaged_index_of_the_game_is_never_read_out_of_bounds),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
