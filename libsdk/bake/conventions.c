#include "bake/conventions.h"

static size_t trailing_digits(RiftStr name)
{
	size_t count = 0;
	while (count < name.size && rift_is_digit(name.data[name.size - 1 - count]))
		count++;
	return count;
}

static RiftStr without_last(RiftStr name, size_t count)
{
	return rift_str_slice(name, 0, name.size - count);
}

/* Takes a separator and at least so many digits off the end, if they are there. */
static RiftStr without_number(RiftStr name, char separator, size_t fewest_digits)
{
	size_t digits = trailing_digits(name);
	bool has_number = digits >= fewest_digits && digits < name.size && name.data[name.size - 1 - digits] == separator;
	return has_number ? without_last(name, digits + 1) : name;
}

static RiftTag tag_at(RiftStr rest)
{
	/* Nearly every place in a name fails here, on the first and third letters of the words. */
	char first = rift_ascii_lower(rest.data[0]), third = rift_ascii_lower(rest.data[2]);
	if (!(first == 'd' && third == 't') && !(first == 'c' && third == 'l') && !(first == 'n' && third == 'b'))
		return RIFT_TAG_NONE;
	for (RiftTag tag = RIFT_TAG_DETAIL_OBJECT; tag <= RIFT_TAG_NO_BAKE; tag++)
	{
		RiftStr word = rift_str(rift_tag_name(tag));
		if (rift_str_equal_nocase(rift_str_slice(rest, 0, word.size), word))
			return tag;
	}
	return RIFT_TAG_NONE;
}

RiftTag rift_name_tag(RiftStr name)
{
	RiftTag tag = RIFT_TAG_NONE;
	for (size_t size = sizeof "NoBake" - 1; !tag && size <= name.size; size++)
		tag = tag_at((RiftStr){name.data + name.size - size, size});
	return tag;
}

RiftStr rift_name_plain(RiftStr name)
{
	return without_number(name, '.', 3);
}

static bool take_suffix(RiftStr *name, RiftStr suffix)
{
	bool has_it = rift_str_ends_with_nocase(*name, suffix);
	if (has_it)
		*name = without_last(*name, suffix.size);
	return has_it;
}

bool rift_name_is_collider(RiftStr name, RiftStr *stem)
{
	static const char *const unreal_prefixes[] = {"UCX_", "UBX_", "USP_", "UCP_"};
	for (size_t i = 0; name.size > 4 && name.data[3] == '_' && i < RIFT_COUNT(unreal_prefixes); i++)
		if (rift_str_starts_with(name, rift_str(unreal_prefixes[i])))
		{
			*stem = without_number(rift_str_slice(name, 4, name.size), '_', 1);
			return true;
		}
	if (!take_suffix(&name, RIFT_STR("-colonly")) && !take_suffix(&name, RIFT_STR("-convcolonly")))
		return false;
	*stem = rift_name_plain(name);
	return true;
}

bool rift_name_wants_collider(RiftStr name)
{
	return take_suffix(&name, RIFT_STR("-col")) || take_suffix(&name, RIFT_STR("-convcol"));
}

bool rift_name_is_lod(RiftStr name, RiftStr *stem, uint8_t *level)
{
	size_t digits = trailing_digits(name);
	RiftStr rest = without_last(name, digits);
	int64_t number;
	if (digits < 1 || digits > 2 || !take_suffix(&rest, RIFT_STR("LOD")) ||
	    (rest.size && !strchr("_-. ", rest.data[rest.size - 1])) ||
	    !rift_parse_integer(rift_str_slice(name, name.size - digits, name.size), &number))
		return false;
	*stem = rift_name_plain(without_last(rest, rest.size ? 1 : 0));
	*level = (uint8_t)number;
	return true;
}

bool rift_name_is_cell(RiftStr name, RiftStr *stem, RiftBakeLayer *layer)
{
	if (!rift_str_starts_with(name, RIFT_STR("cell_")))
		return false;
	RiftStr rest = without_number(name, '_', 1);
	for (*layer = 0; *layer < RIFT_BAKE_LAYERS; ++*layer)
		if (take_suffix(&rest, rift_str(rift_bake_layer_name(*layer))) && take_suffix(&rest, RIFT_STR("_")))
		{
			*stem = rest;
			return rift_str_is(without_number(without_number(rest, '_', 1), '_', 1), "cell");
		}
	return false;
}
