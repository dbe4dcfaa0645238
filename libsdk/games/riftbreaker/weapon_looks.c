/* A weapon's localization table, and its icons' materials and textures. */
#include "games/riftbreaker/weapon.h"
#include "items/dds.h"

#include <stdlib.h>

static const struct Column
{
	const char *heading, *code;
} columns[] = {{"ENGLISH", "en"}, {"POLISH", "pl"},    {"RUSSIAN", "ru"},    {"FRENCH", "fr"},   {"GERMAN", "de"},
               {"SPANISH", "es"}, {"BRASILIAN", "pt"}, {"CHINESE_SP", "zh"}, {"JAPANESE", "ja"}, {"KOREAN", "ko"}};

static bool is_new_name(RiftWeapon *weapon, RiftStr name)
{
	return rift_table_add_new(weapon->arena, &weapon->written_names, name);
}

/* `pt-br` is `pt`. */
static bool is_language(RiftStr code, const struct Column *column)
{
	RiftStr first;
	return rift_str_split(&code, '-', &first) && rift_str_is(first, column->code);
}

static int compare_to_text(const void *key, const void *text)
{
	return rift_str_compare(*(const RiftStr *)key, ((const RiftText *)text)->key);
}

/* The game falls back on English, so that column is never empty. */
static RiftStr text_in(const RiftItems *items, RiftStr key, const struct Column *column)
{
	for (size_t i = 0; i < items->languages.count; i++)
	{
		const RiftLanguage *language = &items->languages.items[i];
		const RiftText *text =
		    is_language(language->code, column) && language->texts.count
		        ? bsearch(&key, language->texts.items, language->texts.count, sizeof *text, compare_to_text)
		        : NULL;
		if (text)
			return text->text;
	}
	return column == columns || is_language(items->project->language, column) ? key : RIFT_STR("");
}

/* Whether it could be written as it is. */
static bool append_cell(RiftBuffer *out, RiftStr text)
{
	bool is_same = true;
	for (size_t i = 0; i < text.size; i++)
	{
		char c = text.data[i], safe = (char)(c == ';' ? ',' : (unsigned char)c < ' ' ? ' ' : c);
		is_same &= safe == c;
		rift_append_char(out, safe);
	}
	return is_same;
}

void rift_weapon_text(RiftWeapon *weapon, RiftStr key, const RiftMerged *text, const char *suffix)
{
	if (!is_new_name(weapon, key))
		return;
	rift_append_str(&weapon->rows, key);
	for (const struct Column *column = columns; column < columns + RIFT_COUNT(columns); column++)
	{
		RiftStr cell = text_in(weapon->items, text->value, column);
		rift_append_char(&weapon->rows, ';');
		if (!append_cell(&weapon->rows, cell))
			rift_report(weapon->making->task, RIFT_DIAG_TEXT_CHANGED, rift_merged_value_place(text),
			            "in the %s text, each `;` becomes a comma and each line break a space", column->heading);
		rift_append(&weapon->rows, cell.size ? suffix : "");
	}
	rift_append_char(&weapon->rows, '\n');
}

void rift_check_weapon_languages(RiftMaking *making, const RiftItems *items)
{
	for (size_t i = 0; i < items->languages.count && items->project->texts.count; i++)
	{
		bool is_known = false;
		for (size_t j = 0; j < RIFT_COUNT(columns); j++)
			is_known |= is_language(items->languages.items[i].code, &columns[j]);
		if (!is_known)
			rift_report(making->task, RIFT_DIAG_TEXT_CHANGED, items->project->texts.items[0].place,
			            "the game has no language `%.*s`, so those texts are left out",
			            RIFT_STR_ARG(items->languages.items[i].code));
	}
}

void rift_weapon_icon(RiftWeapon *weapon, RiftStr material, RiftStr stem, const RiftMerged *icon)
{
	RiftStr texture = rift_format(weapon->arena, "materials/textures/gui/items_icons/weapons/%s.dds", stem.data);
	if (is_new_name(weapon, material))
		rift_append_format(&weapon->materials, "\nmaterial %s : gui/default\n{\n\tset_texture_alias diffuse %s\n}\n",
		                   material.data, texture.data);
	if (!is_new_name(weapon, texture))
		return;
	for (size_t i = 0; i < weapon->items->assets.count; i++)
		if (rift_str_equal(weapon->items->assets.items[i].name, icon->value))
			rift_make_file(weapon->making,
			               (RiftMadeFile){texture, .content = rift_dds(weapon->arena, &weapon->items->assets.items[i])},
			               weapon->place);
}

static void write_text_file(const RiftWeapon *weapon, RiftStr path, RiftStr head, RiftStr body)
{
	RiftMadeFile file = {path, .content = rift_format(weapon->arena, "%s\n%s", head.data, body.data)};
	RIFT_PUSH(weapon->arena, &file.traces, (RiftTrace){.cause = weapon->place});
	rift_make_file(weapon->making, file, weapon->place);
}

void rift_write_weapon_looks(RiftWeapon *weapon)
{
	RiftBuffer headings = {.arena = weapon->arena};
	for (size_t i = 0; i < RIFT_COUNT(columns); i++)
		rift_append_format(&headings, ";%s", columns[i].heading);
	write_text_file(weapon, rift_format(weapon->arena, "gui/%.*s_localizations.csv", RIFT_STR_ARG(weapon->id)),
	                rift_buffer_text(&headings), rift_buffer_text(&weapon->rows));
	if (weapon->materials.size)
		write_text_file(weapon, rift_format(weapon->arena, "materials/scripts/%.*s.material", RIFT_STR_ARG(weapon->id)),
		                RIFT_STR("import * from \"materials/scripts/gui.material\""),
		                rift_buffer_text(&weapon->materials));
}
