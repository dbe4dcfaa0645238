#include "doc/csv.h"

#include "doc/readers.h"

/* The separator and the header are looked for in this many rows. */
#define SAMPLE_ROWS 64
/* Short rows are padded, which must not turn a small file into a huge table. */
#define MAX_PADDING_CELLS 10000000

typedef struct Cutter
{
	RiftSource *source;
	const char *at, *end;
	char separator;
	bool has_quotes;
	/* The first quote that is not closed. */
	const char *open_quote;
	/* The row that was cut last. */
	RiftTokens cells;
} Cutter;

static bool ends_cell(const Cutter *cutter, const char *at)
{
	return at == cutter->end || *at == cutter->separator || *at == '\n' || *at == '\r';
}

static const char *skip_padding(const Cutter *cutter, const char *at)
{
	while (!ends_cell(cutter, at) && (*at == ' ' || *at == '\t'))
		at++;
	return at;
}

static RiftStr unescape(RiftArena *arena, RiftStr text)
{
	if (!memchr(text.data, '"', text.size) && !memchr(text.data, '\r', text.size))
		return text;
	char *plain = rift_alloc_raw(arena, text.size, 1);
	size_t size = 0;
	for (size_t i = 0; i < text.size; i += text.data[i] == '"' ? 2 : 1)
		if (text.data[i] != '\r')
			plain[size++] = text.data[i];
	return (RiftStr){plain, size};
}

/* False for a cell that only starts with a quotation, such as `"Big" gun`, which is then ordinary text. */
static bool cut_quoted(Cutter *cutter, const char *open, RiftToken *cell)
{
	const char *close = open + 1;
	while ((close = memchr(close, '"', (size_t)(cutter->end - close))) && close[1] == '"')
		close += 2;
	if (!close || !ends_cell(cutter, skip_padding(cutter, close + 1)))
	{
		if (!cutter->open_quote && (!close || memchr(open, '\n', (size_t)(close - open))))
			cutter->open_quote = open;
		return false;
	}
	*cell = (RiftToken){rift_str_trim(unescape(cutter->source->arena, rift_str_between(open + 1, close))),
	                    rift_span_between(cutter->source, open, close + 1)};
	cutter->at = skip_padding(cutter, close + 1);
	return true;
}

static RiftToken cut_cell(Cutter *cutter)
{
	const char *start = cutter->has_quotes ? skip_padding(cutter, cutter->at) : cutter->at, *end = start;
	RiftToken cell;
	if (cutter->has_quotes && !cutter->open_quote && *start == '"' && cut_quoted(cutter, start, &cell))
		return cell;
	while (!ends_cell(cutter, end))
		end++;
	cutter->at = end;
	while (cutter->has_quotes && end > start && (end[-1] == ' ' || end[-1] == '\t'))
		end--;
	return (RiftToken){rift_str_between(start, end), rift_span_between(cutter->source, start, end)};
}

static size_t filled_count(RiftCsvRow row)
{
	size_t count = 0;
	for (size_t i = 0; i < row.count; i++)
		count += rift_str_trim(row.cells[i].text).size != 0;
	return count;
}

/* The next row with any text. Its cells last until the next call. */
static bool cut_row(Cutter *cutter, RiftCsvRow *row)
{
	while (cutter->at < cutter->end)
	{
		const char *start = cutter->at;
		cutter->cells.count = 0;
		for (bool has_more = true; has_more; cutter->at += has_more)
		{
			RiftToken cell = cut_cell(cutter);
			RIFT_PUSH(cutter->source->arena, &cutter->cells, cell);
			has_more = *cutter->at == cutter->separator;
		}
		*row = (RiftCsvRow){cutter->cells.items, cutter->cells.count,
		                    rift_span_between(cutter->source, start, cutter->at)};
		cutter->at += cutter->at < cutter->end;
		if (filled_count(*row))
			return true;
	}
	return false;
}

/* Where a table starts, if it is cut with one separator. */
typedef struct Layout
{
	char separator;
	/* The rows above the header, the header's width, and how many of the sampled rows have that width. */
	size_t title_rows, width, agreeing_rows;
} Layout;

static size_t word_count(RiftCsvRow row)
{
	size_t count = 0;
	for (size_t i = 0; i < row.count; i++)
		count += row.cells[i].text.size && !strchr("0123456789-+", row.cells[i].text.data[0]);
	return count;
}

static size_t most_filled_count(Cutter cutter)
{
	size_t most = 0;
	RiftCsvRow row;
	for (size_t i = 0; i < SAMPLE_ROWS && cut_row(&cutter, &row); i++)
		most = RIFT_MAX(most, filled_count(row));
	return most;
}

/* A header is as full as any row, but perhaps for its corner, or has words over most columns. A title has neither. */
static bool could_be_header(RiftCsvRow row, size_t most_filled)
{
	bool lacks_only_corner = row.cells[0].text.size == 0 && filled_count(row) + 1 == row.count;
	return filled_count(row) + lacks_only_corner >= most_filled || 2 * word_count(row) > most_filled;
}

static Layout find_layout(Cutter cutter, char separator)
{
	Layout layout = {.separator = cutter.separator = separator};
	size_t most_filled = most_filled_count(cutter);
	RiftCsvRow row;
	for (size_t i = 0; i < SAMPLE_ROWS && cut_row(&cutter, &row); i++)
		if (layout.width)
			layout.agreeing_rows += row.count == layout.width;
		else if (could_be_header(row, most_filled))
			layout = (Layout){separator, i, row.count, 0};
	return layout;
}

static bool is_better(Layout a, Layout b)
{
	if ((a.width > 1) != (b.width > 1))
		return a.width > 1;
	return a.agreeing_rows != b.agreeing_rows ? a.agreeing_rows > b.agreeing_rows : a.width > b.width;
}

static Layout choose_layout(Cutter *cutter)
{
	const char *hint = cutter->at + (*cutter->at == '"');
	if (rift_str_starts_with_nocase(rift_str_between(hint, cutter->end), RIFT_STR("sep=")) && hint[4] &&
	    !strchr("\"\r\n", hint[4]))
	{
		cutter->at += strcspn(cutter->at, "\r\n");
		return find_layout(*cutter, hint[4]);
	}
	Layout best = find_layout(*cutter, '\t');
	for (const char *separator = ";,"; *separator; separator++)
	{
		Layout layout = find_layout(*cutter, *separator);
		best = is_better(layout, best) ? layout : best;
	}
	return best;
}

static void report(RiftCsv *csv, RiftTask *task, RiftSpan span, const char *message, const char *help)
{
	RiftDiagnostic *fault =
	    rift_report(task, RIFT_DIAG_CSV_SYNTAX, rift_source_place(&csv->source, span), "%s", message);
	rift_help(task, fault, "%s", help);
	csv->has_errors = true;
}

/* A copy, cut or padded to `count` cells. */
static RiftCsvRow keep_row(RiftArena *arena, RiftCsvRow row, size_t count)
{
	RiftCsvRow kept = {RIFT_NEW_RAW(arena, RiftToken, count), count, row.span};
	RiftToken empty = {RIFT_STR(""), {row.span.offset + row.span.length, 0}};
	for (size_t i = 0; i < count; i++)
		kept.cells[i] = i < row.count ? row.cells[i] : empty;
	return kept;
}

static void read_as_written(RiftCsv *csv, Cutter *cutter)
{
	RiftArena *arena = csv->source.arena;
	RiftCsvRow row;
	if (cut_row(cutter, &row))
		csv->header = keep_row(arena, row, row.count);
	while (cut_row(cutter, &row))
		RIFT_PUSH(arena, &csv->rows, keep_row(arena, row, row.count));
}

static bool is_column_empty(const RiftCsv *csv, size_t column)
{
	bool is_empty = csv->header.cells[column].text.size == 0;
	for (size_t i = 0; is_empty && i < csv->rows.count; i++)
		is_empty = csv->rows.items[i].cells[column].text.size == 0;
	return is_empty;
}

static void drop_margins(RiftCsv *csv)
{
	size_t first = 0, last = csv->header.count;
	while (last > 1 && is_column_empty(csv, last - 1))
		last--;
	while (first + 1 < last && is_column_empty(csv, first))
		first++;
	for (size_t i = 0; i <= csv->rows.count; i++)
	{
		RiftCsvRow *row = i ? &csv->rows.items[i - 1] : &csv->header;
		row->cells += first;
		row->count = last - first;
	}
}

static void read_spreadsheet(RiftCsv *csv, Cutter *cutter, RiftTask *task)
{
	RiftArena *arena = csv->source.arena;
	Layout layout = choose_layout(cutter);
	csv->separator = cutter->separator = layout.separator;
	RiftCsvRow row;
	for (size_t i = 0; i <= layout.title_rows; i++)
		if (!cut_row(cutter, &row))
			return;
	size_t width = row.count;
	csv->header = keep_row(arena, row, width);
	while (cut_row(cutter, &row) && !cutter->open_quote)
	{
		if ((uint64_t)csv->rows.count * width > csv->source.text.size + MAX_PADDING_CELLS)
		{
			rift_report(task, RIFT_DIAG_OVER_LIMIT, rift_source_place(&csv->source, row.span),
			            "the rows leave out more than %d of the header's cells", MAX_PADDING_CELLS);
			csv->has_errors = true;
			break;
		}
		if (row.count > width && filled_count((RiftCsvRow){.cells = row.cells + width, .count = row.count - width}))
			report(csv, task, row.cells[width].span, "this row has more cells than the header",
			       "put quotes around a cell that holds the separator, such as a number with a decimal comma");
		else
			RIFT_PUSH(arena, &csv->rows, keep_row(arena, row, width));
	}
	if (cutter->open_quote)
		report(csv, task, rift_span_between(&csv->source, cutter->open_quote, cutter->open_quote + 1),
		       "this quote is never closed", "end the cell with `\"`, and write a quote within it as `\"\"`");
	drop_margins(csv);
}

/* A game's table that a spreadsheet saved in its own way is reported once, and then read as it was meant. */
static void read_semicolons(RiftCsv *csv, Cutter *cutter, RiftTask *task)
{
	Cutter spreadsheet = *cutter;
	spreadsheet.has_quotes = true;
	Layout layout = choose_layout(&spreadsheet);
	RiftCsvRow first;
	bool has_hint = spreadsheet.at != cutter->at;
	if (cut_row(&(Cutter){.source = cutter->source, .at = cutter->at, .end = cutter->end, .separator = ';'}, &first) &&
	    (has_hint || (first.count == 1 && layout.separator != ';' && layout.width > 1)))
	{
		report(csv, task, first.span,
		       has_hint ? "the game takes this `sep=` line for the header" : "the cells are not separated by `;`",
		       has_hint ? "remove it, and keep `;` as the separator" : "save the table with `;` as the separator");
		*cutter = spreadsheet;
		cutter->has_quotes = layout.separator != ';';
		csv->separator = cutter->separator = layout.separator;
	}
	read_as_written(csv, cutter);
}

RiftCsv *rift_csv_read(RiftArena *arena, RiftCsvDialect dialect, RiftStr name, RiftStr content, RiftTask *task)
{
	RiftCsv *csv = RIFT_NEW(arena, RiftCsv, 1);
	csv->separator = ';';
	csv->has_errors = !rift_source_open(&csv->source, &csv->encoding, arena, name, content, task);
	RiftStr text = csv->source.text;
	bool is_spreadsheet = dialect == RIFT_CSV_SPREADSHEET;
	RiftDiagnostic *not_utf8 = rift_report_not_utf8(&csv->source, (RiftSpan){0, (uint32_t)text.size}, task);
	if (not_utf8 && !is_spreadsheet)
		rift_set_severity(task, not_utf8, RIFT_WARNING);
	csv->has_errors |= not_utf8 && is_spreadsheet;
	Cutter cutter = {&csv->source, text.data, text.data + text.size, csv->separator, is_spreadsheet, NULL, {0}};
	(is_spreadsheet ? read_spreadsheet : read_semicolons)(csv, &cutter, task);
	return csv;
}

size_t rift_csv_column(const RiftCsv *csv, RiftStr heading)
{
	for (size_t i = 0; i < csv->header.count; i++)
		if (rift_str_equal_nocase(csv->header.cells[i].text, heading))
			return i;
	return SIZE_MAX;
}
