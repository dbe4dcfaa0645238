#include "support/text.h"
#include "support/unit.h"

static void append_block(RiftBuffer *out, int depth, const char *indent, uint64_t *seed)
{
	RiftBuffer margin = {.arena = out->arena};
	for (int i = 0; i < depth; i++)
		rift_append(&margin, indent);
	const char *blanks = rift_buffer_text(&margin).data;
	for (uint64_t count = 2 + next_random(seed) % 3; count; count--)
	{
		unsigned number = (unsigned)(next_random(seed) % 1000);
		if (depth && (depth == 3 || number % 2))
		{
			rift_append_format(out, "%sfield_%u \"value %u\"%s\n", blanks, number, number,
			                   number % 5 ? "" : " // note");
			continue;
		}
		rift_append_format(out, "%sBlock%u\n%s{\n", blanks, number, blanks);
		append_block(out, depth + 1, indent, seed);
		rift_append_format(out, "%s}\n", blanks);
	}
}

static uint32_t pick(RiftStr text, char wanted, uint64_t *seed)
{
	for (;;)
	{
		uint32_t at = (uint32_t)(next_random(seed) % text.size);
		if (text.data[at] == wanted)
			return at;
	}
}

static RiftStr mutate(RiftArena *arena, RiftStr text, uint32_t at, bool adds)
{
	uint32_t start = at;
	while (text.data[at] != '"' && text.data[start - 1] != '\n')
		start--;
	RiftStr copy = rift_str_slice(text, start, at + 1 + (text.data[at] != '"'));
	return adds ? spliced(arena, text, (RiftSpan){start, 0}, copy)
	            : spliced(arena, text, (RiftSpan){at, 1}, RIFT_STR(""));
}

static void one_slip_gives_one_diagnostic_and_the_intended_tree(void **state)
{
	RiftTask *task = *state;
	uint64_t seed = 1;
	for (int round = 0; round < 300; round++)
	{
		RiftBuffer text = {.arena = &task->arena};
		append_block(&text, 0, round % 5 ? "\t" : "  ", &seed);
		RiftDoc *clean = read_text(task, "a.ent", rift_buffer_text(&text).data);
		uint32_t at = pick(clean->source.text, "{}\""[round % 3], &seed);
		RiftStr faulty = mutate(&task->arena, clean->source.text, at, round % 2);
		assert_true(rift_node_equal(&clean->root, &read_text(task, "a.ent", faulty.data)->root));

		RiftDiagnostics found = rift_take_diagnostics(task, 0);
		assert_int_equal(found.count, 1);
		uint32_t line = rift_source_place(&clean->source, (RiftSpan){at, 1}).line;
		assert_in_range(found.items[0]->place.line, line - 1, line + 1);
		RiftFix fix = found.items[0]->fix;
		assert_true(fix.exists);
		RiftDoc *fixed = read_text(task, "a.ent", spliced(&task->arena, faulty, fix.span, fix.replacement).data);
		assert_true(!fixed->has_errors && rift_node_equal(&clean->root, &fixed->root));
	}
}

static void faults_are_reported_where_they_are_mended(void **state)
{
	static const char *const cases[][3] = {
	    {"A\n{\n\tB\n\t{\n\t\tx \"1\n\n\tC\n\t{\n\t\ty 2\"\n\t}\n}\n",
	     "5:5 unpaired-quote, 6:1 unclosed-block, 9:5 unpaired-quote", "A(B(x=1), C(y=2))"},
	    {"L\n{\n\tE\n\t{\n\t\tx 1\n\tE\n\t{\n\t\tx 2\n\t}\n\t}\n}\n", "6:1 unclosed-block, 10:2 spare-brace",
	     "L(E(x=1), E(x=2))"},
	    {"L\n{\n\tE\n\t{\n\t\tx 1\n\t}\n\t{\n\t\tx 2\n\t}\n}\n", "7:2 block-without-key", "L(E(x=1), E(x=2))"},
	    {"E\n{\nx 1\n}\nE\n{\nx 2\nE\n{\nx 3\n}\n", "8:1 unclosed-block", "E(x=1), E(x=2), E(x=3)"},
	    {"A {\n\tB {\n\t\tx 1\n\tC {\n\t\ty 2\n\t}\n}\n", "4:1 unclosed-block", "A(B(x=1), C(y=2))"},
	    {"A\n{\n\tB { x 1\n\tC { y 2 }\n}\n", "4:1 unclosed-block", "A(B(x=1), C(y=2))"},
	    {"A { x \"1 }\n", "1:7 unpaired-quote", "A(x=1)"},
	    {"x \xE2\x80\x9Cp q\xE2\x80\x9D\n", "1:3 curly-quote", "x=p q"},
	    {"x \"p\nq\"\ny 1\n", "1:3 unpaired-quote", "x=p\nq, y=1"},
	    {"<<<<<<< ours\nx 1\n||||||| base\nx 0\n=======\nx 2\n>>>>>>> theirs\ny 3\n", "1:1 merge-marker", "x=1, y=3"},
	    {"A\n{\n\xC2\xA0 x 1\n\xC2\xA0 y 1\n}\n", "3:1 no-break-space", "A(x=1, y=1)"},
	    {"/* x {\n*/ y 1\n", "1:1 block-comment", "y=1"}};
	for (size_t i = 0; i < RIFT_COUNT(cases); i++)
	{
		RiftDoc *doc = read_text(*state, "a.ent", cases[i][0]);
		assert_str(take_findings(*state), cases[i][1]);
		assert_str(outline(*state, doc), cases[i][2]);
	}
}

static void sloppy_indentation_alone_is_no_fault(void **state)
{
	static const char *const texts[] = {"A\n{\nB\n{\nB\n{\nx 1\n}\n}\n}\n",
	                                    "A\n{\n\tx 1\nB\n{\ny 1\n\t}\n\tC\n\t\t{\n\tz 1\n}\n\t}\n",
	                                    "A\n{\n\tx 1\nB\n{\n}\nC\n{\n}\nD\n{\n}\nE\n{\n}\nF\n{\n}\nG\n{\n}\n}\n"};
	for (size_t i = 0; i < RIFT_COUNT(texts); i++)
		assert_false(read_text(*state, "a.ent", texts[i])->has_errors);
}

static void a_guess_carries_no_fix(void **state)
{
	RiftTask *task = *state;
	read_text(task, "a.ent", "A\n{\nB\n{\nx 1\ny 2\n}\n");
	assert_int_equal(task->diagnostics.count, 1);
	assert_false(task->diagnostics.items[0]->fix.exists);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(one_slip_gives_one_diagnostic_and_the_intended_tree),
	    TASK_TEST(faults_are_reported_where_they_are_mended),
	    TASK_TEST(sloppy_indentation_alone_is_no_fault),
	    TASK_TEST(a_guess_carries_no_fix),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
