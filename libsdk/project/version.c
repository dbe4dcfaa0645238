#include "project/project.h"

#define PART_COUNT 3
#define PART_BITS 16
#define LARGEST_PART 0xFFFF

/* `1.2` and `1.2.x` have two parts, and stand for every version from 1.2.0 up to 1.3.0. */
typedef struct PartialVersion
{
	RiftModVersion lowest;
	size_t part_count;
} PartialVersion;

static RiftModVersion unit_of(size_t part)
{
	return (RiftModVersion)1 << (PART_BITS * (PART_COUNT - 1 - part));
}

static bool is_wildcard(RiftStr part)
{
	return rift_str_is(part, "*") || rift_str_equal_nocase(part, RIFT_STR("x"));
}

static bool parse_partial(RiftStr text, PartialVersion *version)
{
	*version = (PartialVersion){0};
	if (text.size && rift_ascii_lower(text.data[0]) == 'v')
		text = rift_str_slice(text, 1, SIZE_MAX);
	size_t seen = 0;
	for (RiftStr part; rift_str_split(&text, '.', &part); seen++)
	{
		int64_t number;
		if (seen < PART_COUNT && is_wildcard(part))
			continue;
		if (seen >= PART_COUNT || seen != version->part_count || !rift_parse_integer(part, &number) ||
		    part.data[0] < '0' || number > LARGEST_PART)
			return false;
		version->lowest += (uint64_t)number * unit_of(version->part_count++);
	}
	return seen > 0;
}

bool rift_version_parse(RiftStr text, RiftModVersion *version)
{
	PartialVersion partial;
	if (!parse_partial(rift_str_trim(text), &partial) || partial.part_count == 0)
		return false;
	*version = partial.lowest;
	return true;
}

/* The first version that differs within its first `kept` parts. */
static RiftModVersion after(PartialVersion version, size_t kept)
{
	kept = RIFT_MIN(kept, version.part_count);
	return kept ? (version.lowest / unit_of(kept - 1) + 1) * unit_of(kept - 1) : UINT64_MAX;
}

/* Versions are compatible while the first part that is not zero stays the same. */
static RiftModVersion first_incompatible(PartialVersion version)
{
	size_t kept = 1;
	while (kept < PART_COUNT && version.lowest < unit_of(kept - 1))
		kept++;
	return after(version, kept);
}

static bool term_range(RiftStr sign, PartialVersion version, bool has_wildcard, RiftVersionRange *range)
{
	RiftModVersion next = after(version, PART_COUNT);
	if (rift_str_is(sign, "=") || (sign.size == 0 && has_wildcard))
		*range = (RiftVersionRange){version.lowest, next};
	else if (rift_str_is(sign, "^") || sign.size == 0)
		*range = (RiftVersionRange){version.lowest, first_incompatible(version)};
	else if (rift_str_is(sign, "~"))
		*range = (RiftVersionRange){version.lowest, after(version, 2)};
	else if (rift_str_is(sign, ">=") || rift_str_is(sign, ">"))
		*range = (RiftVersionRange){sign.size == 2 ? version.lowest : next, UINT64_MAX};
	else if (rift_str_is(sign, "<=") || rift_str_is(sign, "<"))
		*range = (RiftVersionRange){0, sign.size == 2 ? next : version.lowest};
	else
		return false;
	return true;
}

static RiftStr take_run(RiftStr *rest, const char *characters, bool are_wanted)
{
	size_t size = 0;
	while (size < rest->size && (rest->data[size] && strchr(characters, rest->data[size])) == are_wanted)
		size++;
	RiftStr run = rift_str_slice(*rest, 0, size);
	*rest = rift_str_slice(*rest, size, SIZE_MAX);
	return run;
}

bool rift_version_range_parse(RiftStr text, RiftVersionRange *range)
{
	*range = (RiftVersionRange){0, UINT64_MAX};
	for (take_run(&text, " ,", true); text.size; take_run(&text, " ,", true))
	{
		RiftStr sign = take_run(&text, "<>=^~", true);
		take_run(&text, " ", true);
		RiftStr written = take_run(&text, " ,<>", false);
		bool has_wildcard = is_wildcard(rift_str_slice(written, written.size - 1, SIZE_MAX));
		PartialVersion version;
		RiftVersionRange term;
		if (!parse_partial(written, &version) || !term_range(sign, version, has_wildcard, &term))
			return false;
		*range = (RiftVersionRange){RIFT_MAX(range->lowest, term.lowest), RIFT_MIN(range->below, term.below)};
	}
	return range->lowest < range->below;
}
