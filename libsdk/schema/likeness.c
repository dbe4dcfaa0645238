#include "schema/likeness.h"

#include "base/suggest.h"

enum
{
	SHORTEST_JUDGED = 4,
	SHORTEST_WITH_TWO_SLIPS = 12
};

static bool is_one_of(RiftStr text, const char *characters)
{
	for (size_t i = 0; i < text.size; i++)
		if (!strchr(characters, rift_ascii_lower(text.data[i])))
			return false;
	return true;
}

/* Leaves of each name the words, between underscores, in which the two differ. */
static void drop_shared_words(RiftStr *a, RiftStr *b)
{
	size_t shorter = RIFT_MIN(a->size, b->size), start = 0, tail = 0;
	for (size_t i = 0; i < shorter && a->data[i] == b->data[i]; i++)
		start = a->data[i] == '_' ? i + 1 : start;
	for (size_t i = 1; i <= shorter - start && a->data[a->size - i] == b->data[b->size - i]; i++)
		tail = a->data[a->size - i] == '_' ? i : tail;
	*a = rift_str_slice(*a, start, a->size - tail);
	*b = rift_str_slice(*b, start, b->size - tail);
}

static bool differ_in_digits_only(RiftStr a, RiftStr b)
{
	size_t shared = 0;
	while (shared < RIFT_MIN(a.size, b.size) && a.data[shared] == b.data[shared])
		shared++;
	return is_one_of(rift_str_slice(a, shared, a.size), "0123456789_") &&
	       is_one_of(rift_str_slice(b, shared, b.size), "0123456789_");
}

bool rift_is_slip(RiftStr written, RiftStr known)
{
	size_t limit = known.size >= SHORTEST_WITH_TWO_SLIPS ? 2 : 1;
	size_t distance = rift_edit_distance(written, known, limit);
	if (distance == 0)
		return true;
	if (distance > limit || known.size < SHORTEST_JUDGED || differ_in_digits_only(written, known))
		return false;
	if (distance == 2 && rift_str_ends_with(known, written) && known.data[1] != '_')
		return true;
	bool is_same_size = written.size == known.size;
	drop_shared_words(&written, &known);
	if (distance == 2)
		return RIFT_MIN(written.size, known.size) >= 7;
	/* One letter in place of another makes a new word of `x` and `y`, or `2d` and `3d`. */
	return !is_same_size || known.size > 2 ||
	       (known.size == 2 && !is_one_of(rift_str_slice(known, 0, 1), "0123456789xyz"));
}

bool rift_is_remark_word(RiftStr text)
{
	return rift_str_is_among_nocase(text, "an and but do fix fixme for if in is it must needs no not note of old only "
	                                      "or per see should the this todo unused used was when with");
}
