/*
 * JSON too large for one cJSON tree, which is many times the size of its text. A walk finds where each member or
 * element lies, and cJSON then parses them one at a time. Of two members with one key the later counts, as glTF asks.
 */
#ifndef RIFT_SCENE_JSON_H
#define RIFT_SCENE_JSON_H

#include "base/buffer.h"
#include "base/source.h"

#include <cJSON.h>

/* Start with `{.text = text, .at = offset}`. */
typedef struct RiftJsonWalk
{
	RiftStr text;
	size_t at;
	/* Then `at` is where the fault is. */
	bool has_failed;
} RiftJsonWalk;

/* Steps past `{` or `[`. False, with the walk where it was, if the next value does not start so. */
bool rift_json_enter(RiftJsonWalk *walk, char bracket);
/* Each steps to the next value of an object or array, or past its closing bracket and gives false. */
bool rift_json_next_member(RiftJsonWalk *walk, bool is_first, RiftStr *key);
bool rift_json_next_element(RiftJsonWalk *walk, bool is_first);
/* Steps past a value, of which only the brackets and quotes are looked at. */
RiftSpan rift_json_skip(RiftJsonWalk *walk);
/* Whether only white space is left. */
bool rift_json_at_end(RiftJsonWalk *walk);

/* The text of one member of an object. Empty if there is none. */
RiftStr rift_json_member_text(RiftStr object, const char *key);
/* NULL if the text is not one JSON value, and `fault`, unless NULL, is then the offset of the trouble. */
cJSON *rift_json_parse(RiftStr text, size_t *fault);
void rift_json_print(RiftBuffer *out, const cJSON *json);
/* Without the white space between tokens. cJSON_Minify loses its place at a string that ends in a backslash. */
void rift_json_append_compact(RiftBuffer *out, RiftStr json_text);

/* These take NULL for an object that is not there. */
static inline cJSON *rift_json_get(const cJSON *object, const char *key)
{
	cJSON *found = NULL;
	/* Most keys differ in their first letter, and a million nodes are asked for ten each. */
	for (cJSON *member = object ? object->child : NULL; member; member = member->next)
		if (member->string && member->string[0] == key[0] && strcmp(member->string, key) == 0)
			found = member;
	return found;
}

static inline cJSON *rift_json_extension(const cJSON *object, const char *name)
{
	return rift_json_get(rift_json_get(object, "extensions"), name);
}

/* Empty if it is no string. */
static inline RiftStr rift_json_text(const cJSON *object, const char *key)
{
	return rift_str(cJSON_GetStringValue(rift_json_get(object, key)));
}

/* The first element of an array, or the first member of an object; NULL for any other value. */
static inline cJSON *rift_json_elements(const cJSON *array)
{
	return array && cJSON_IsArray(array) ? array->child : NULL;
}

static inline cJSON *rift_json_members(const cJSON *object)
{
	return object && cJSON_IsObject(object) ? object->child : NULL;
}

void rift_json_remove(cJSON *object, const char *key);
/* Both add the member or replace it. */
void rift_json_set_number(cJSON *object, const char *key, double number);
void rift_json_set_text(cJSON *object, const char *key, RiftStr json_text, RiftArena *scratch);
/* Also removes `extensions` when that is left empty. */
void rift_json_remove_extension(cJSON *object, const char *name);

#endif
