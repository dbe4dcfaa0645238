#include "doc/combine.h"
#include "doc/combine_lines.h"
#include "doc/format.h"
#include "support/text.h"
#include "support/unit.h"

static RiftStr combine(RiftTask *task, const char *const texts[3], RiftStr *listed)
{
	static const char *const names[] = {"name", NULL};
	RiftDoc *docs[3];
	for (size_t i = 0; i < 3; i++)
		docs[i] = read_text(task, "a.ent", texts[i]);
	RiftDifferences differences = {0};
	RiftStr text = rift_combine_trees(&task->arena, (RiftVersions){docs, 3, names}, &differences);
	RiftBuffer out = {.arena = &task->arena};
	for (size_t i = 0; i < differences.count; i++)
		rift_append_format(&out, "%s%.*s%s", i ? " " : "", RIFT_STR_ARG(differences.items[i].path),
		                   differences.items[i].is_clash ? "!" : "");
	*listed = rift_buffer_text(&out);
	return rift_padded_copy(&task->arena, text);
}

static void changes_meet_field_by_field(void **state)
{
	/* The original, two versions, the merge, and what the second version lacks, with `!` for a clash. */
	static const char *const cases[][5] = {
	    {"A { x 1\ny 1 }", "A { x 2\ny 1 }", "A { x 1\ny 3 }", "A(x=2, y=3)", "A.x"},
	    {"A { x 1 }", "A { x 2 }", "A { x 3 }", "A(x=3)", "A.x!"},
	    {"A { x 1 }", "A { x 2 }", "A { x \"2\" }", "A(x=2)", ""},
	    {"x 1\ny 1", "y 1", "x 1\ny 1\nz 1", "y=1, z=1", "x"},
	    {"A { x 1 }\nb", "b", "A { x 2 }\nb", "A(x=2), b", "A!"},
	    {"E { name a\nx 1 }\nE { name b\nx 1 }", "E { name c }\nE { name a\nx 1 }\nE { name b\nx 2 }",
	     "E { name b\nx 1 }\nE { name a\nx 3 }", "E(name=c), E(name=b, x=2), E(name=a, x=3)", "E[c] E[b].x"},
	    {"L { s a }", "L { s a\ns b }", "L { s a\ns c }", "L(s=a, s=b, s=c)", "L.s[b]"},
	    {"L { E { x 1 }\nE { x 2 } }", "L { E { x 5 }\nE { x 2 } }", "L { E { x 1 }\nE { x 6 } }", "L(E(x=5), E(x=6))",
	     "L.E[1].x"},
	    {"L { E { x 1 }\nE { x 2 } }", "L { E { x 5 }\nE { x 2 }\nE { x 3 } }", "L { E { x 6 }\nE { x 2 } }",
	     "L(E(x=6), E(x=2))", "L!"},
	    {"L { E { x 1 }\nE { x 2 } }", "L { E { x 0 }\nE { x 1 } }", "L { E { x 1\ny 1 }\nE { x 2 } }",
	     "L(E(x=0), E(x=1, y=1))", "L.E[1] L.E[2]"},
	    {"L", "L { E { name a } }", "L { E { name b } }", "L(E(name=a), E(name=b))", "L.E[a]"},
	    {"A {\n#ifdef w\nx 1\n#endif\ny 1 }", "A {\n#ifdef w\nx 2\n#endif\ny 1 }", "A {\n#ifdef w\nx 1\n#endif\ny 2 }",
	     "A(x=1, y=2)", "A!"}};
	for (size_t i = 0; i < RIFT_COUNT(cases); i++)
	{
		RiftStr listed, text = combine(*state, cases[i], &listed);
		assert_str(outline(*state, read_text(*state, "a.ent", text.data)), cases[i][3]);
		assert_str(listed, cases[i][4]);
	}
}

static void comments_travel_with_their_fields(void **state)
{
	static const char *const texts[] = {"A //editor \"pos\"\n{\n\tx 1\n\ty 1\n}\n",
	                                    "A //editor \"pos\"\n{\n\t// why\n\tx 2 // was 1\n\ty 1\n}\n",
	                                    "A //editor \"pos\"\r\n{\r\n\tx 1\r\n\ty 3\r\n\t// end\r\n}\r\n"};
	RiftStr listed;
	assert_str(combine(*state, texts, &listed),
	           "A //editor \"pos\"\r\n{\r\n\t// why\r\n\tx 2 // was 1\r\n\ty 3\r\n\t// end\r\n}\r\n");
}

static void lines_merge_unless_they_touch(void **state)
{
	RiftTask *task = *state;
	RiftStr texts[] = {RIFT_STR("a\nb\nend\nc\nd\nend\n"), RIFT_STR("a\nB\nend\nc\nd\nend\nx\n"),
	                   RIFT_STR("a\r\nb\r\nend\r\nc\r\nend\r\nx")};
	RiftLineMerge merge = rift_combine_lines(&task->arena, texts, 3, false);
	assert_str(merge.text, "a\r\nB\r\nend\r\nc\r\nend\r\nx\r\n");
	assert_int_equal(merge.clashes.count, 0);
	texts[2] = RIFT_STR("a\nb\nend\nc\nd\nend\ny\n");
	assert_int_equal(rift_combine_lines(&task->arena, texts, 3, false).clashes.items[0], 7);
	assert_str(rift_combine_lines(&task->arena, texts, 3, true).text, "a\nB\nend\nc\nd\nend\nx\ny\n");
}

static void the_layout_is_standard_and_stable(void **state)
{
	static const char *const cases[][2] = {
	    {"\n\nA { x 1 }  \n\n\n  // c\nB //editor \"p\"\n\n{\n\n    y   2\n long_key 3 // d\n\n z 4\n\n}",
	     "A\n{\n\tx 1\n}\n\n// c\nB //editor \"p\"\n{\n\ty        2\n\tlong_key 3 // d\n\n\tz 4\n}\n"},
	    {"A\r\n{ // \xF6\r\n#ifdef w\nv float: \"1\"\r\n#endif\r\n}",
	     "A\r\n{ // \xF6\r\n\t#ifdef w\n\tv float: \"1\"\r\n\t#endif\r\n}\r\n"},
	    {"A {\n  x \"1\n}", "A {\n  x \"1\n}"}};
	for (size_t i = 0; i < RIFT_COUNT(cases); i++)
		for (size_t side = 0; side < 2; side++)
			assert_str(rift_doc_format(read_text(*state, "a.ent", cases[i][side])), cases[i][1]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(changes_meet_field_by_field),
	    TASK_TEST(comments_travel_with_their_fields),
	    TASK_TEST(lines_merge_unless_they_touch),
	    TASK_TEST(the_layout_is_standard_and_stable),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
