#include "inspect.h"
#include "runtime/data.h"

static void write_json(RiftBuffer *out, RiftData data);

static void write_children(RiftBuffer *out, RiftData data, bool is_block)
{
	rift_append_char(out, is_block ? '{' : '[');
	for (size_t i = 0; i < rift_data_count(data); i++)
	{
		rift_append(out, i ? "," : "");
		if (is_block)
		{
			rift_append_json_string(out, rift_str(rift_data_name(rift_data_at(data, i))));
			rift_append_char(out, ':');
		}
		write_json(out, rift_data_at(data, i));
	}
	rift_append_char(out, is_block ? '}' : ']');
}

static void write_vector(RiftBuffer *out, RiftData data)
{
	double parts[4];
	rift_append_char(out, '[');
	for (size_t i = 0, count = rift_data_vector(data, parts); i < count; i++)
	{
		rift_append(out, i ? "," : "");
		rift_append_double(out, parts[i]);
	}
	rift_append_char(out, ']');
}

static void write_json(RiftBuffer *out, RiftData data)
{
	RiftDataType type = rift_data_type(data);
	if (type == RIFT_DATA_BLOCK || type == RIFT_DATA_LIST)
		write_children(out, data, type == RIFT_DATA_BLOCK);
	else if (type == RIFT_DATA_VECTOR)
		write_vector(out, data);
	else if (type == RIFT_DATA_TEXT)
		rift_append_json_string(out, rift_str(rift_data_text(data, "")));
	else if (type == RIFT_DATA_NUMBER)
		rift_append_double(out, rift_data_number(data, 0));
	else if (type == RIFT_DATA_INTEGER)
		rift_append_integer(out, rift_data_integer(data, 0));
	else if (type == RIFT_DATA_BOOLEAN)
		rift_append(out, rift_data_boolean(data, false) ? "true" : "false");
	else
		rift_append(out, "null");
}

/* `home` is the bundle that defines it, whatever patches have done since. */
static void write_lines(RiftBuffer *out, RiftData data, const char *name, int depth, const RiftBundle *home)
{
	RiftDataType type = rift_data_type(data);
	if (type == RIFT_DATA_LIST)
	{
		for (size_t i = 0; i < rift_data_count(data); i++)
			write_lines(out, rift_data_at(data, i), name, depth, home);
		return;
	}
	rift_append_format(out, "%*s%s", 2 * depth, "", name);
	if (type == RIFT_DATA_BLOCK)
	{
		rift_append_char(out, '\n');
		for (size_t i = 0; i < rift_data_count(data); i++)
			write_lines(out, rift_data_at(data, i), rift_data_name(rift_data_at(data, i)), depth + 1, home);
		return;
	}
	rift_append_char(out, ' ');
	write_json(out, data);
	if (data.source && rift_data_bundle(data) != home)
		rift_append_format(out, "  (from %s)", rift_bundle_info(rift_data_bundle(data))->id);
	rift_append_char(out, '\n');
}

static void write_definition_text(RiftBuffer *out, RiftData definition)
{
	const RiftPatched *patched = rift_data_patched(definition);
	const RiftBundle *home = rift_data_bundle(patched ? patched->original : definition);
	RiftStr title = rift_format(out->arena, "%s %s  (from %s)", rift_data_name(definition),
	                            rift_definition_id(definition), rift_bundle_info(home)->id);
	write_lines(out, definition, title.data, 0, home);
}

void describe_definitions(Invocation *call, const RiftData *definitions, size_t count)
{
	RiftBuffer *out = &call->out;
	if (call->format != FORMAT_JSON)
	{
		for (size_t i = 0; i < count; i++)
			write_definition_text(out, definitions[i]);
		return;
	}
	json_member(call, "values");
	rift_append_char(out, '{');
	for (size_t i = 0; i < count; i++)
	{
		rift_append_json_after(out, i ? "," : "", rift_str(rift_definition_id(definitions[i])));
		rift_append_char(out, ':');
		write_json(out, definitions[i]);
	}
	rift_append_char(out, '}');
}
