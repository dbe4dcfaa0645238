#include "items/tables.h"

#include "items/name_set.h"

typedef struct Translator
{
	RiftItems *items;
	/* From `code key` to its place in that language's texts. */
	RiftTable cells;
	RiftTable keys, languages;
	RiftArena *arena;
	RiftTask *task;
} Translator;

/* Empty unless it is two or three letters, and then perhaps subtags. */
static RiftStr language_code(RiftArena *arena, RiftStr heading)
{
	char *code = rift_alloc(arena, heading.size + 1, 1);
	size_t first_size = heading.size;
	for (size_t i = 0; i < heading.size; i++)
	{
		code[i] = rift_ascii_lower(heading.data[i]);
		if (code[i] == '_' || code[i] == '-')
		{
			code[i] = '-';
			first_size = RIFT_MIN(first_size, i);
		}
		else if ((code[i] < 'a' || code[i] > 'z') && (i < first_size || code[i] < '0' || code[i] > '9'))
			return (RiftStr){0};
	}
	return (RiftStr){code, first_size == 2 || first_size == 3 ? heading.size : 0};
}

static RiftLanguage *find_language(Translator *translator, RiftStr code)
{
	RiftItems *items = translator->items;
	size_t index = rift_table_add(translator->arena, &translator->languages, code, items->languages.count);
	if (index == items->languages.count)
		RIFT_PUSH(translator->arena, &items->languages, (RiftLanguage){.code = code});
	return &items->languages.items[index];
}

static void add_text(Translator *translator, RiftCsv *csv, RiftLanguage *language, RiftToken key, RiftToken cell)
{
	RiftStr name = rift_format(translator->arena, "%s %.*s", language->code.data, RIFT_STR_ARG(key.text));
	size_t index = rift_table_add(translator->arena, &translator->cells, name, language->texts.count);
	if (key.text.size == 0)
		rift_report(translator->task, RIFT_DIAG_BAD_TABLE, rift_source_place(&csv->source, key.span),
		            "the key is empty, so nothing says what this row translates");
	if (index == language->texts.count)
		RIFT_PUSH(translator->arena, &language->texts, (RiftText){key.text, cell.text});
	else if (key.text.size && !rift_str_equal(language->texts.items[index].text, cell.text))
		rift_report(translator->task, RIFT_DIAG_BAD_TABLE, rift_source_place(&csv->source, cell.span),
		            "`%.*s` already has another text in `%s`", RIFT_STR_ARG(key.text), language->code.data);
	rift_table_add(translator->arena, &translator->keys, key.text, 0);
}

/* The first, unless that is a translation and the keys or the project's own language stand further right. */
static size_t key_column(const Translator *translator, const RiftCsv *csv)
{
	size_t keys = rift_csv_column(csv, RIFT_STR("key")),
	       own = rift_csv_column(csv, translator->items->project->language);
	if (keys != SIZE_MAX)
		return keys;
	bool starts_with_translation = own != SIZE_MAX && rift_csv_column(csv, RIFT_STR("id")) != 0 &&
	                               language_code(translator->arena, csv->header.cells[0].text).size;
	return starts_with_translation ? own : 0;
}

static void read_column(Translator *translator, RiftCsv *csv, size_t keys, size_t column)
{
	RiftToken heading = csv->header.cells[column];
	RiftStr code = language_code(translator->arena, heading.text);
	if (code.size == 0)
	{
		RiftDiagnostic *diagnostic =
		    rift_report(translator->task, RIFT_DIAG_BAD_TABLE, rift_source_place(&csv->source, heading.span),
		                "`%.*s` is not a language's code, such as `de` or `pt-BR`", RIFT_STR_ARG(heading.text));
		rift_help(translator->task, diagnostic, "start the heading with `#` if the column is for notes");
		return;
	}
	RiftLanguage *language = NULL;
	for (size_t i = 0; i < csv->rows.count; i++)
	{
		const RiftToken *cells = csv->rows.items[i].cells;
		if (!cells[column].text.size)
			continue;
		language = language ? language : find_language(translator, code);
		add_text(translator, csv, language, cells[keys], cells[column]);
	}
}

static void read_table(Translator *translator, RiftCsv *csv)
{
	size_t keys = csv->header.count ? key_column(translator, csv) : 0;
	for (size_t column = 0; column < csv->header.count; column++)
		if (column != keys && !rift_is_note_heading(csv->header.cells[column].text))
			read_column(translator, csv, keys, column);
}

typedef struct Wording
{
	RiftTable used;
	RiftNameSet untranslated;
} Wording;

/* Below the top, only what is cosmetic is for players to read, as an objective's text is. */
static void add_wording(Translator *translator, Wording *wording, const RiftMerged *block, bool is_top)
{
	RIFT_EACH_MERGED (node, block)
	{
		if (node->field->type == RIFT_TYPE_TEXT && !node->field->is_list && (is_top || node->field->is_cosmetic) &&
		    rift_table_add_new(translator->arena, &wording->used, node->value) &&
		    !rift_table_has(&translator->keys, node->value))
			rift_name_set_add(translator->arena, &wording->untranslated, node->value);
		if (is_top)
			add_wording(translator, wording, node, false);
	}
}

static Wording collect_wording(Translator *translator)
{
	Wording wording = {0};
	for (size_t i = 0; i < translator->items->items.count; i++)
		add_wording(translator, &wording, &translator->items->items.items[i].tree, true);
	return wording;
}

/* A row that no item uses may be for the game's menus, so only a near miss is reported. */
static void find_stale_rows(Translator *translator, RiftCsv *csv, Wording *wording)
{
	size_t keys = key_column(translator, csv);
	for (size_t i = 0; i < csv->rows.count; i++)
	{
		RiftToken key = csv->rows.items[i].cells[keys];
		if (key.text.size == 0 || rift_table_has(&wording->used, key.text))
			continue;
		RiftStr meant = rift_name_set_nearest(&wording->untranslated, key.text);
		if (meant.size)
			rift_report(translator->task, RIFT_DIAG_STALE_TEXT, rift_source_place(&csv->source, key.span),
			            "no item has this text, but one has `%.*s`", RIFT_STR_ARG(meant));
	}
}

static int compare_texts(const void *a, const void *b)
{
	return rift_str_compare(((const RiftText *)a)->key, ((const RiftText *)b)->key);
}

static int compare_languages(const void *a, const void *b)
{
	return rift_str_compare(((const RiftLanguage *)a)->code, ((const RiftLanguage *)b)->code);
}

void rift_texts_read(RiftCsv *const *tables, size_t count, RiftItems *items, RiftTask *task)
{
	Translator translator = {.items = items, .arena = &task->arena, .task = task};
	for (size_t i = 0; i < count; i++)
		read_table(&translator, tables[i]);
	Wording wording = count ? collect_wording(&translator) : (Wording){0};
	for (size_t i = 0; i < count; i++)
		find_stale_rows(&translator, tables[i], &wording);
	rift_sort(items->languages.items, items->languages.count, sizeof(RiftLanguage), compare_languages);
	for (size_t i = 0; i < items->languages.count; i++)
		rift_sort(items->languages.items[i].texts.items, items->languages.items[i].texts.count, sizeof(RiftText),
		          compare_texts);
}
