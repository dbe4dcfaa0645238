/* The documentation strings from which the manual and editors' hints are made. */
#include "support/unit.h"

#include "games/riftbreaker/weapons.h"
#include "project/project.h"
#include "schema/wording.h"

/* What is declared in place is described by its field. */
static size_t count_if_bare(RiftStr owner, RiftStr name, RiftStr doc)
{
	if (doc.size || rift_str_find(name, RIFT_STR(".")) != SIZE_MAX)
		return 0;
	print_error("%.*s %.*s has no doc\n", RIFT_STR_ARG(owner), RIFT_STR_ARG(name));
	return 1;
}

static size_t count_bare(const RiftSchema *schema)
{
	size_t count = count_if_bare(RIFT_STR("the game"), schema->game, schema->doc);
	for (size_t i = 0; i < schema->blocks.count; i++)
	{
		const RiftBlock *block = schema->blocks.items[i];
		count += count_if_bare(RIFT_STR("the block"), block->name, block->doc);
		for (size_t k = 0; k < block->fields.count; k++)
			count += count_if_bare(block->name, block->fields.items[k].name, rift_field_doc(&block->fields.items[k]));
	}
	for (size_t i = 0; i < schema->enums.count; i++)
		count += count_if_bare(RIFT_STR("the enumeration"), schema->enums.items[i]->name, schema->enums.items[i]->doc);
	for (size_t i = 0; i < schema->name_kinds.count; i++)
		count +=
		    count_if_bare(RIFT_STR("the name"), schema->name_kinds.items[i]->name, schema->name_kinds.items[i]->doc);
	for (size_t i = 0; i < schema->file_types.count; i++)
		count +=
		    count_if_bare(RIFT_STR("the file"), schema->file_types.items[i]->name, schema->file_types.items[i]->doc);
	return count;
}

static void all_that_riftmod_itself_defines_is_documented(void **state)
{
	size_t count = count_bare(rift_schema_load("sandbox", *state));
	count += count_bare(rift_schema_builtin(RIFT_PROJECT_SCHEMA, *state));
	count += count_bare(rift_schema_builtin(RIFT_WEAPON_SCHEMA, *state));
	assert_int_equal(count, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {TASK_TEST(all_that_riftmod_itself_defines_is_documented)};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
