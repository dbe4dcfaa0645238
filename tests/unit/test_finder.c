#include "doc/diff.h"
#include "doc/patch.h"
#include "support/unit.h"

#include "base/buffer.h"

#define WIDTH 4000

static RiftStr pick(uint64_t *seed, size_t count)
{
	static const char letters[] = "abcdefgh";
	return (RiftStr){letters + next_random(seed) % count, 1};
}

static RiftEdit *random_node(RiftArena *arena, uint64_t *seed)
{
	RiftEdit *node = rift_edit_new(arena, pick(seed, 3), pick(seed, 8), NULL);
	rift_edit_insert(node, rift_edit_new(arena, RIFT_STR("name"), pick(seed, 8), NULL), NULL);
	return node;
}

/* NULL for one past the last. */
static RiftEdit *random_child(const RiftEdit *block, uint64_t *seed)
{
	size_t count = 0;
	RIFT_EACH_EDIT (node, block)
		count++;
	RiftEdit *child = block->child;
	for (size_t i = next_random(seed) % (count + 1); i; i--)
		child = child->next;
	return child;
}

static void change_at_random(RiftFinder *finder, RiftEdit *block, uint64_t *seed, bool grows)
{
	RiftEdit *node = random_child(block, seed);
	uint64_t choice = next_random(seed) % 6;
	if (!node || choice == 0 || (grows && choice == 1))
		rift_finder_insert(finder, block, random_node(finder->arena, seed), node);
	else if (choice <= 2)
		rift_finder_remove(finder, node);
	else if (choice == 3)
		rift_finder_insert(finder, node, random_node(finder->arena, seed), NULL);
	else
		rift_finder_set(finder, choice == 4 ? node : node->child, pick(seed, 8), NULL);
}

static bool holds(const RiftEdit *node, RiftStr text)
{
	bool is_held = rift_str_equal(node->value, text);
	RIFT_EACH_EDIT (field, node)
		is_held |= rift_str_equal(field->value, text);
	return is_held;
}

static void check_candidates(RiftFinder *finder, const RiftEdit *block, RiftStr key, RiftStr text)
{
	RiftCandidates candidates = rift_finder_candidates(finder, block, key, text);
	for (RiftEdit *node; (node = rift_candidates_next(&candidates));)
	{
		assert_ptr_equal(node->parent, block);
		node->is_marked = true;
	}
	RIFT_EACH_EDIT (node, block)
	{
		assert_int_equal(node->is_marked, rift_str_equal(node->key, key) && holds(node, text));
		node->is_marked = false;
	}
}

static void check_position(RiftFinder *finder, const RiftEdit *node, bool by_number)
{
	size_t position = 0, count = 0;
	RIFT_EACH_EDIT (other, node->parent)
	{
		count += rift_str_equal(other->key, node->key);
		position = other == node ? count : position;
	}
	assert_int_equal(rift_finder_twin_count(finder, node), count);
	assert_null(rift_finder_twin_at(finder, node->parent, node->key, count + 1));
	if (by_number)
		assert_ptr_equal(rift_finder_twin_at(finder, node->parent, node->key, position), node);
	else
		assert_int_equal(rift_finder_position(finder, node), position);
}

static void finds_what_a_search_finds_while_a_block_grows_and_shrinks(void **state)
{
	RiftTask *task = *state;
	RiftFinder finder = {.arena = &task->arena};
	RiftEdit block = {0};
	uint64_t seed = 1;
	for (size_t round = 0; round < 6000; round++)
	{
		change_at_random(&finder, &block, &seed, round / 600 % 2 == 0);
		RiftStr key = pick(&seed, 3);
		check_candidates(&finder, &block, key, pick(&seed, 8));
		const RiftEdit *node = random_child(&block, &seed);
		if (node)
			check_position(&finder, node, round % 2);
	}
	assert_true(finder.lists.count > 0);
}

/* Every other entry has a name. Each version moves all of them, and has some that the other lacks. */
static RiftDoc *wide_scene(RiftArena *arena, size_t version, bool has_names)
{
	RiftBuffer text = {.arena = arena};
	for (size_t i = 0; i < WIDTH; i++)
	{
		rift_append_format(&text, "Entity\n{\nkind \"%zu\"\n", i % 3);
		if (has_names || i % 2)
			rift_append_format(&text, "name \"n%zu\"\n", i % 5 ? i : i + version * WIDTH);
		rift_append_format(&text, "at\n{\nx \"%zu\"\nz \"%zu\"\n}\n}\n", i, i % 7 ? version : 0);
	}
	return rift_edit_read_back(arena, rift_buffer_text(&text));
}

static void changes_to_a_wide_block_look_at_a_few_nodes_each(void **state)
{
	RiftTask *task = *state;
	RiftArena *arena = &task->arena;
	static const char *const names[] = {"name", NULL};
	for (int has_names = 0; has_names < 2; has_names++)
	{
		const RiftDoc *before = wide_scene(arena, 0, has_names), *after = wide_scene(arena, 1, has_names);
		RiftDiff diff = rift_diff(arena, before, after, names, "");
		RiftDoc *patch = rift_edit_read_back(arena, rift_edit_text(arena, diff.operations, NULL, NULL));
		RiftEdit *root = rift_edit_open(arena, before);
		RiftPatching patching = rift_patching_start(names, arena, task);
		rift_operations_apply(&patching, rift_operations_read(arena, patch, &patch->root, NULL, task),
		                      (RiftEdits){&root, 1, 1});
		assert_true(rift_edit_equals(root, &after->root));
		assert_in_range(diff.changes.count, WIDTH / 2, 3 * WIDTH);
		assert_in_range(patching.selecting.finder.work, WIDTH, 40 * WIDTH);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {TASK_TEST(finds_what_a_search_finds_while_a_block_grows_and_shrinks),
	                                   TASK_TEST(changes_to_a_wide_block_look_at_a_few_nodes_each)};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
