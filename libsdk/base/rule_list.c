#include "base/rule_list.h"

static int compare_codes(const void *a, const void *b)
{
	return strcmp(((const RiftRule *)a)->code, ((const RiftRule *)b)->code);
}

const RiftRule *rift_rules_by_code(RiftArena *arena)
{
	RiftRule *rules = RIFT_NEW(arena, RiftRule, RIFT_DIAG_COUNT);
	for (size_t i = 0; i < RIFT_DIAG_COUNT; i++)
		rules[i] = *rift_rule((RiftDiagCode)i);
	rift_sort(rules, RIFT_DIAG_COUNT, sizeof *rules, compare_codes);
	return rules;
}
