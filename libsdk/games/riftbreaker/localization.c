/* Tables of texts: a key, and a column for each language. */
#include "base/path.h"
#include "doc/csv.h"
#include "games/riftbreaker/checks.h"

enum
{
	GAME_COLUMNS = 11
};

static bool names_a_language(RiftStr text)
{
	RiftStr first_line;
	return rift_str_split(&text, '\n', &first_line) && rift_str_has(first_line, "ENGLISH");
}

/* Mods also carry spreadsheets of their author's, which the game has no use for. */
static bool is_localization(RiftFileCheck *turn, RiftStr content)
{
	RiftEncoding encoding;
	RiftStr key = rift_vfs_key(turn->scratch, turn->file->file->path);
	return rift_str_has(key, "locali") || names_a_language(rift_text_decode(turn->scratch, content, &encoding));
}

static size_t used_width(const RiftCsvRow *row)
{
	size_t width = row->count;
	while (width && !rift_str_trim(row->cells[width - 1].text).size)
		width--;
	return width;
}

/* A spare cell at the end is harmless, unless a `;` in a text made it: `Salt; pepper` or `"Salt;pepper"`. */
static bool has_split_text(const RiftCsvRow *row)
{
	for (size_t i = 2; i < row->count; i++)
	{
		RiftStr before = row->cells[i - 1].text, text = row->cells[i].text, quote = RIFT_STR("\"");
		bool is_left_open = rift_str_starts_with(before, quote) && !rift_str_ends_with(before, quote);
		if (before.size && rift_str_trim(text).size &&
		    (text.data[0] == ' ' || (is_left_open && rift_str_ends_with(text, quote))))
			return true;
	}
	return false;
}

static void check_width(RiftFileCheck *turn, RiftCsv *csv, const RiftCsvRow *row, size_t width)
{
	if (row->count == width || (row->count > width && used_width(row) <= width && !has_split_text(row)))
		return;
	RiftDiagnostic *wrong =
	    rift_report(turn->task, RIFT_DIAG_LOCALIZATION_COLUMNS, rift_source_place(&csv->source, row->span),
	                "this row has %zu column%s, and the table has %zu", row->count, rift_plural(row->count), width);
	rift_help(turn->task, wrong, "%s",
	          row->count > width     ? "a `;` inside a text starts a new column, even in quotes"
	          : used_width(row) <= 2 ? "add `;` until it has one for each language"
	                                 : "a `;` is missing, so the texts after it stand under the wrong languages");
	if (row->count > 1 && row->count < width && used_width(row) <= 2)
		rift_offer_fix(turn->task, wrong, (RiftSpan){row->span.offset + row->span.length, 0},
		               rift_str_slice(RIFT_STR(";;;;;;;;;;;;;;;;"), 0, width - row->count));
}

static void check_row(RiftFileCheck *turn, RiftCsv *csv, const RiftCsvRow *row, size_t width, const RiftNameKind *kind)
{
	RiftToken key = row->cells[0];
	RiftStr name = rift_str_trim(key.text);
	if (rift_str_starts_with(name, RIFT_STR("//")) || rift_str_starts_with(name, RIFT_STR("#")))
		return;
	if (name.size != key.text.size || !name.size)
		rift_report(turn->task, RIFT_DIAG_LOCALIZATION_ROW, rift_source_place(&csv->source, key.span), "%s",
		            name.size ? "this key has a space before or after it" : "this row has texts but no key");
	else if (!csv->has_errors)
		check_width(turn, csv, row, width);
	RiftToken last = row->cells[RIFT_MAX(used_width(row), 1) - 1];
	RiftStr texts =
	    rift_str_slice(csv->source.text, key.span.offset + key.span.length, last.span.offset + last.span.length);
	if (name.size)
		rift_summary_define(&turn->file->summary, kind, name, key.span)->content_hash = rift_content_hash(texts);
}

static bool starts_with(const RiftCsvRow *row, const char *mark)
{
	return rift_str_starts_with(row->cells->text, rift_str(mark));
}

/* Gives the conflict's last row. Which keys it will leave is not known. */
static size_t report_merge(RiftFileCheck *turn, RiftCsv *csv, size_t at)
{
	rift_report(turn->task, RIFT_DIAG_MERGE_MARKER, rift_source_place(&csv->source, csv->rows.items[at].span),
	            "the markers of an unfinished merge are left in this file");
	turn->file->is_unread = true;
	while (at + 1 < csv->rows.count && !starts_with(&csv->rows.items[at], ">>>>>>>"))
		at++;
	return at;
}

/* The next row has no key, and the two together have one row's columns. */
static bool is_wrapped(const RiftCsvRow *row, size_t width)
{
	RiftStr next = row[1].cells->text;
	return row->count > 1 && row->count < width && row->count + row[1].count == width + 1 &&
	       !rift_path_folder(next).size;
}

static void report_wrapped(RiftFileCheck *turn, RiftCsv *csv, const RiftCsvRow *row, const RiftNameKind *kind)
{
	rift_report(turn->task, RIFT_DIAG_LOCALIZATION_COLUMNS, rift_source_place(&csv->source, row->span),
	            "this row runs on to the next line, but a text must stay on one");
	rift_summary_define(&turn->file->summary, kind, row->cells->text, row->cells->span);
}

static void report_table(RiftFileCheck *turn, RiftCsv *csv, const char *message)
{
	if (!csv->has_errors)
		rift_report(turn->task, RIFT_DIAG_LOCALIZATION_ROW, rift_source_place(&csv->source, csv->header.span), "%s",
		            message);
}

static bool is_language_row(const RiftCsvRow *row)
{
	return row->count > 1 && !row->cells[0].text.size && rift_str_is(row->cells[1].text, "ENGLISH");
}

/* Gives the table's width, and moves `first_row` past a header that is not where it should be. */
static size_t check_header(RiftFileCheck *turn, RiftCsv *csv, const RiftNameKind *kind, size_t *first_row)
{
	if (!csv->header.count || is_language_row(&csv->header))
		return used_width(&csv->header);
	for (size_t i = 0; i < csv->rows.count; i++)
		if (is_language_row(&csv->rows.items[i]))
		{
			report_table(turn, csv, "the row that names the languages must be the first");
			*first_row = i + 1;
			return used_width(&csv->rows.items[i]);
		}
	if (csv->header.count > 1 && rift_str_is(csv->header.cells[1].text, "\"ENGLISH\""))
		report_table(turn, csv, "the cells are in quotes, which the game takes for part of each key and text");
	if (!rift_path_folder(csv->header.cells->text).size)
		return used_width(&csv->header);
	report_table(turn, csv, "the first row should name the languages, but is a text");
	rift_summary_define(&turn->file->summary, kind, csv->header.cells->text, csv->header.cells->span);
	return GAME_COLUMNS;
}

void rift_check_localization(RiftFileCheck *turn)
{
	RiftStr content;
	if (!rift_check_read(turn, &content))
		return;
	turn->file->is_checked = is_localization(turn, content);
	if (!turn->file->is_checked)
		return;
	RiftCsv *csv = rift_csv_read(turn->scratch, RIFT_CSV_SEMICOLONS, turn->file->name, content, turn->task);
	const RiftNameKind *kind = rift_kind_named(turn->check, "text_key");
	size_t first_row = 0, width = check_header(turn, csv, kind, &first_row);
	const RiftCsvRow *row = csv->rows.items;
	for (size_t i = first_row; i < csv->rows.count; i++)
		if (starts_with(&row[i], "<<<<<<<"))
			i = report_merge(turn, csv, i);
		else if (i + 1 < csv->rows.count && is_wrapped(&row[i], width))
			report_wrapped(turn, csv, &row[i++], kind);
		else
			check_row(turn, csv, &row[i], width, kind);
}
