/* The fields of mod.io's "Add Mod" and "Add Modfile", as JSON and as a request that curl reads from a file. */
#include "base/buffer.h"
#include "base/path.h"
#include "base/utf8.h"
#include "workshop/upload.h"

enum
{
	LONGEST_SUMMARY = 250,
	LONGEST_NAME_ID = 50
};

typedef struct Field
{
	const char *name;
	RiftStr value;
	bool is_file;
} Field;

typedef RIFT_ARRAY(Field) Fields;

/* On one line. */
static RiftStr summary(RiftStr text, RiftArena *arena)
{
	RiftBuffer out = {.arena = arena};
	text = rift_str_trim(text);
	bool is_cut = rift_utf8_length(text) > LONGEST_SUMMARY;
	for (size_t count = is_cut; text.size && count < LONGEST_SUMMARY; count++)
	{
		const char *start = text.data;
		if (rift_utf8_next(&text) < ' ')
			rift_append_char(&out, ' ');
		else
			rift_append_bytes(&out, start, (size_t)(text.data - start));
	}
	rift_append(&out, is_cut ? "…" : "");
	return rift_buffer_text(&out);
}

static RiftStr name_id(RiftStr title, RiftArena *arena)
{
	RiftStr word = rift_str_slice(rift_plain_id(arena, title), 0, LONGEST_NAME_ID);
	RiftBuffer out = {.arena = arena};
	for (RiftStr part; rift_str_split(&word, '_', &part);)
		if (part.size)
			rift_append_format(&out, "%s%.*s", out.size ? "-" : "", RIFT_STR_ARG(part));
	return rift_buffer_text(&out);
}

static Fields mod_fields(const RiftPage *page, RiftStr logo, RiftArena *arena)
{
	Field fields[] = {{"name", page->title, false},
	                  {"name_id", name_id(page->title, arena), false},
	                  {"summary", summary(page->summary, arena), false},
	                  {"description", page->description, false},
	                  {"visible", page->visibility == RIFT_PUBLIC ? RIFT_STR("1") : RIFT_STR("0"), false},
	                  {"logo", logo, true}};
	return (Fields){rift_alloc_copy(arena, fields, 1, sizeof fields), RIFT_COUNT(fields), RIFT_COUNT(fields)};
}

static Fields file_fields(const RiftPage *page, RiftStr zip, RiftArena *arena)
{
	Field fields[] = {{"filedata", zip, true}, {"version", page->version, false}, {"changelog", page->note, false}};
	return (Fields){rift_alloc_copy(arena, fields, 1, sizeof fields), RIFT_COUNT(fields), RIFT_COUNT(fields)};
}

static void append_json_fields(RiftBuffer *out, Fields fields)
{
	for (size_t i = 0; i < fields.count; i++)
	{
		const Field *field = &fields.items[i];
		rift_append_format(out, "%s\n\t\t\"%s\": ", i ? "," : "", field->name);
		rift_append_json_string(out, field->is_file ? rift_path_name(field->value) : field->value);
	}
}

/* An update has no fields of the page. */
static RiftStr fields_json(const RiftPage *page, Fields mod, Fields file, RiftArena *arena)
{
	RiftBuffer out = {.arena = arena};
	rift_append_format(&out, "{\n\t\"game\": %s,\n\t\"id\": %s,\n", page->game.data,
	                   page->id.size ? page->id.data : "null");
	if (!page->id.size)
	{
		rift_append(&out, "\t\"mod\": {");
		append_json_fields(&out, mod);
		rift_append(&out, ",\n\t\t\"tags\": [");
		for (size_t i = 0; i < page->tags.count; i++)
		{
			rift_append(&out, i ? ", " : "");
			rift_append_json_string(&out, page->tags.items[i]);
		}
		rift_append(&out, "]\n\t},\n");
	}
	rift_append(&out, "\t\"file\": {");
	append_json_fields(&out, file);
	rift_append(&out, "\n\t}\n}\n");
	return rift_buffer_text(&out);
}

/* As curl reads a value in its file, and a file's name in a form. */
static RiftStr quoted(RiftStr text, RiftArena *arena)
{
	RiftBuffer out = {.arena = arena};
	rift_append_char(&out, '"');
	for (size_t i = 0; i < text.size; i++)
	{
		char c = text.data[i];
		if (c == '"' || c == '\\' || c == '\n')
			rift_append_format(&out, "\\%c", c == '\n' ? 'n' : c);
		else if ((unsigned char)c >= ' ' || c == '\t')
			rift_append_char(&out, c);
	}
	rift_append_char(&out, '"');
	return rift_buffer_text(&out);
}

static void append_option(RiftBuffer *out, const char *name, RiftStr value, RiftArena *arena)
{
	rift_append_format(out, "%s = %s\n", name, quoted(value, arena).data);
}

/* `form-string` gives no meaning to a value's `@`, `<` or `;`. */
static RiftStr request(RiftStr url, Fields fields, RiftStr reply, RiftArena *arena)
{
	RiftBuffer out = {.arena = arena};
	append_option(&out, "url", url, arena);
	for (const Field *field = fields.items; field < fields.items + fields.count; field++)
		if (field->is_file)
			append_option(&out, "form", rift_format(arena, "%s=@%s", field->name, quoted(field->value, arena).data),
			              arena);
		else if (field->value.size)
			append_option(&out, "form-string", rift_format(arena, "%s=%.*s", field->name, RIFT_STR_ARG(field->value)),
			              arena);
	if (reply.size)
		append_option(&out, "output", reply, arena);
	append_option(&out, "write-out", RIFT_STR("\nmod.io answered %{http_code}. 201 is success.\n"), arena);
	return rift_buffer_text(&out);
}

/* A file can only be added to a mod that has an id, so a new mod takes one request for its page and one for its zip. */
void rift_prepare_modio(RiftUpload *upload, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	const RiftPage *page = upload->page;
	Fields mod = mod_fields(page, rift_upload_add_preview(upload, arena), arena);
	Fields file = file_fields(page, rift_path_join(arena, upload->pack_folder, upload->content), arena);
	rift_upload_add(upload, "description.html", page->description, arena);
	rift_upload_add(upload, "changenote.txt", page->note, arena);
	rift_upload_add(upload, "fields.json", fields_json(page, mod, file, arena), arena);
	for (size_t i = 0; i < page->tags.count; i++)
		RIFT_PUSH(arena, &mod, (Field){"tags[]", page->tags.items[i], false});
	RiftStr mods = rift_format(arena, "https://g-%s.modapi.io/v1/games/%s/mods", page->game.data, page->game.data);
	RiftStr text =
	    page->id.size
	        ? request(rift_format(arena, "%s/%s/files", mods.data, page->id.data), file, (RiftStr){0}, arena)
	        : request(mods, mod, rift_path_join(arena, upload->project_folder, RIFT_STR(RIFT_MODIO_RECEIPT)), arena);
	RiftStr path = rift_upload_add(upload, "request.curl", text, arena);
	upload->command = rift_format(arena, "%s --config %s --header \"Authorization: Bearer YOUR_TOKEN\"",
	                              rift_is_windows_path(path) ? "curl.exe" : "curl", rift_quoted_path(path, arena));
}
