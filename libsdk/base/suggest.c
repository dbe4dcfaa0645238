#include "base/suggest.h"

enum
{
	LONGEST_COMPARED = 255
};

static bool same_letter(char a, char b)
{
	return rift_ascii_lower(a) == rift_ascii_lower(b);
}

/* Names that look like paths share long beginnings and endings, which never change the distance. */
static void drop_common_ends(RiftStr *a, RiftStr *b)
{
	while (a->size && b->size && same_letter(a->data[0], b->data[0]))
	{
		*a = (RiftStr){a->data + 1, a->size - 1};
		*b = (RiftStr){b->data + 1, b->size - 1};
	}
	while (a->size && b->size && same_letter(a->data[a->size - 1], b->data[b->size - 1]))
	{
		a->size--;
		b->size--;
	}
}

size_t rift_edit_distance(RiftStr a, RiftStr b, size_t limit)
{
	if (RIFT_MAX(a.size, b.size) - RIFT_MIN(a.size, b.size) > limit)
		return limit + 1;
	drop_common_ends(&a, &b);
	if (a.size > LONGEST_COMPARED || b.size > LONGEST_COMPARED)
		return limit + 1;

	uint16_t rows[3][LONGEST_COMPARED + 1];
	for (size_t j = 0; j <= b.size; j++)
		rows[0][j] = (uint16_t)j;
	for (size_t i = 1; i <= a.size; i++)
	{
		uint16_t *row = rows[i % 3];
		const uint16_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
		size_t least = row[0] = (uint16_t)i;
		for (size_t j = 1; j <= b.size; j++)
		{
			int edits = RIFT_MIN(above[j], row[j - 1]) + 1;
			edits = RIFT_MIN(edits, above[j - 1] + !same_letter(a.data[i - 1], b.data[j - 1]));
			if (i > 1 && j > 1 && same_letter(a.data[i - 1], b.data[j - 2]) &&
			    same_letter(a.data[i - 2], b.data[j - 1]))
				edits = RIFT_MIN(edits, two_above[j - 2] + 1);
			row[j] = (uint16_t)edits;
			least = RIFT_MIN(least, row[j]);
		}
		if (least > limit)
			return limit + 1;
	}
	return RIFT_MIN(rows[a.size % 3][b.size], limit + 1);
}

/* The same for both cases of a letter. Other characters share bits too. */
static uint64_t bit_of(char c)
{
	return (uint64_t)1 << (((unsigned char)c & 31) | ((unsigned char)c >> 1 & 32));
}

/* Each letter that the wanted name lacks takes an edit, which rules most candidates out at a small part of the cost. */
static bool has_too_many_strangers(RiftSuggestion *suggestion, RiftStr candidate, size_t limit)
{
	if (!suggestion->letters)
		for (size_t i = 0; i < suggestion->wanted.size; i++)
			suggestion->letters |= bit_of(suggestion->wanted.data[i]);
	size_t strangers = 0;
	for (size_t i = 0; i < candidate.size; i++)
		strangers += !(suggestion->letters & bit_of(candidate.data[i]));
	return strangers > limit;
}

void rift_suggestion_offer(RiftSuggestion *suggestion, RiftStr candidate)
{
	size_t size = suggestion->wanted.size;
	size_t limit = suggestion->best.size ? suggestion->distance : size < 3 ? 0 : size < 6 ? 1 : size < 12 ? 2 : 3;
	if (candidate.size > size + limit || candidate.size + limit < size ||
	    has_too_many_strangers(suggestion, candidate, limit))
		return;
	size_t distance = rift_edit_distance(suggestion->wanted, candidate, limit);
	if (!candidate.size || distance > limit)
		return;
	if (distance < limit || !suggestion->best.size || rift_str_compare(candidate, suggestion->best) < 0)
	{
		suggestion->best = candidate;
		suggestion->distance = distance;
	}
}
