#include "runtime/survival/stacks.h"

#include <string.h>

RiftStack *rift_stacks_find(const RiftStacks *stacks, const char *item)
{
	for (size_t i = 0; i < stacks->count; i++)
		if (strcmp(stacks->stacks[i].item, item) == 0)
			return &stacks->stacks[i];
	return NULL;
}

bool rift_stacks_add(RiftStacks *stacks, RiftStack added)
{
	RiftStack *stack = rift_stacks_find(stacks, added.item);
	if (stack)
		stack->count = stack->count > INT64_MAX - added.count ? INT64_MAX : stack->count + added.count;
	else if (added.count > 0 && stacks->count < stacks->capacity)
		stacks->stacks[stacks->count++] = added;
	else
		return added.count == 0;
	return true;
}

int64_t rift_data_amount(RiftData block, const char *name, int64_t otherwise)
{
	int64_t amount = rift_data_integer(rift_data_get(block, name), otherwise);
	return amount < 0 ? 0 : amount > RIFT_MOST_IN_A_PORTION ? RIFT_MOST_IN_A_PORTION : amount;
}
