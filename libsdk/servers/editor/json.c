#include "servers/editor/json.h"

static void start(RiftBuffer *out, const char *name)
{
	if (out->size && out->data[out->size - 1] != '{' && out->data[out->size - 1] != '[')
		rift_append_char(out, ',');
	if (name)
	{
		rift_append_json_string(out, rift_str(name));
		rift_append_char(out, ':');
	}
}

void rift_reply_open(RiftBuffer *out, const char *name, char bracket)
{
	start(out, name);
	rift_append_char(out, bracket);
}

void rift_reply_text(RiftBuffer *out, const char *name, RiftStr text)
{
	start(out, name);
	rift_append_json_string(out, text);
}

void rift_reply_count(RiftBuffer *out, const char *name, uint64_t count)
{
	start(out, name);
	rift_append_integer(out, (int64_t)count);
}

void rift_reply_number(RiftBuffer *out, const char *name, double number)
{
	start(out, name);
	rift_append_double(out, number);
}

void rift_reply_texts(RiftBuffer *out, const char *name, RiftStrList texts)
{
	rift_reply_open(out, name, '[');
	for (size_t i = 0; i < texts.count; i++)
		rift_reply_text(out, NULL, texts.items[i]);
	rift_append_char(out, ']');
}

void rift_reply_flag(RiftBuffer *out, const char *name, bool is_set)
{
	if (!is_set)
		return;
	start(out, name);
	rift_append(out, "true");
}

static void write_steps(RiftBuffer *out, const RiftPart *part)
{
	if (!part->parent)
		return;
	write_steps(out, part->parent);
	rift_reply_text(out, NULL, part->key);
	rift_reply_count(out, NULL, part->index);
}

void rift_reply_path(RiftBuffer *out, const char *name, const RiftPart *part)
{
	rift_reply_open(out, name, '[');
	write_steps(out, part);
	rift_append_char(out, ']');
}

void rift_reply_problem(RiftBuffer *out, const RiftDiagnostic *diagnostic)
{
	rift_reply_open(out, NULL, '{');
	rift_reply_text(out, "severity", rift_str(rift_severity_name(diagnostic->severity)));
	rift_reply_text(out, "code", rift_diagnostic_code(diagnostic));
	rift_reply_text(out, "message", diagnostic->message);
	rift_reply_text(out, "help", diagnostic->help);
	rift_reply_text(out, "file", diagnostic->place.file);
	rift_reply_count(out, "line", diagnostic->place.line);
}

RiftStr rift_request_text(const cJSON *request, const char *name)
{
	const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(request, name));
	return rift_str(text ? text : "");
}

static size_t as_count(const cJSON *number, size_t otherwise)
{
	return cJSON_IsNumber(number) && number->valueint >= 0 ? (size_t)number->valueint : otherwise;
}

size_t rift_request_count(const cJSON *request, const char *name, size_t otherwise)
{
	return as_count(cJSON_GetObjectItemCaseSensitive(request, name), otherwise);
}

const RiftPart *rift_request_part(const cJSON *request, const RiftOutlined *item)
{
	const cJSON *path = cJSON_GetObjectItemCaseSensitive(request, "path");
	const RiftPart *part = cJSON_IsArray(path) && cJSON_GetArraySize(path) < RIFT_MAX_DEPTH ? item->root : NULL;
	for (const cJSON *key = part ? path->child : NULL; key && part; key = key->next ? key->next->next : NULL)
		part = cJSON_IsString(key) && rift_part_block(part)
		           ? rift_part_at(item, part, rift_str(key->valuestring), as_count(key->next, RIFT_NONE))
		           : NULL;
	return part;
}
