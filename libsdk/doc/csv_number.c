/* Numbers as spreadsheets in different countries show them. */
#include "doc/csv.h"

#include "base/buffer.h"

/* The size of the mark at the start of `text` if it groups thousands: `other`, an apostrophe or some kind of space. */
static size_t group_mark_size(RiftStr text, char other)
{
	const char *const marks[] = {(char[]){other, '\0'}, "'", " ", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x99"};
	for (size_t i = 0; i < RIFT_COUNT(marks); i++)
		if (rift_str_starts_with(text, rift_str(marks[i])))
			return strlen(marks[i]);
	return 0;
}

static size_t digit_count(RiftStr text, size_t start)
{
	size_t at = start;
	while (at < text.size && rift_is_digit(text.data[at]))
		at++;
	return at - start;
}

/* The plain form of the text if `decimal` is its decimal mark. Empty if it is no number that way. */
static RiftStr read_with(RiftArena *arena, RiftStr text, char decimal)
{
	size_t sign = text.data[0] == '-' || text.data[0] == '+', lead = digit_count(text, sign), at = sign + lead;
	RiftBuffer plain = {.arena = arena};
	rift_append_bytes(&plain, text.data, at);
	bool may_group = lead >= 1 && lead <= 3 && text.data[sign] != '0';
	for (size_t mark;
	     may_group && (mark = group_mark_size(rift_str_slice(text, at, text.size), decimal == ',' ? '.' : ','));)
	{
		if (digit_count(text, at + mark) != 3)
			return (RiftStr){0};
		rift_append_bytes(&plain, text.data + at + mark, 3);
		at += mark + 3;
	}
	if (at < text.size)
	{
		if (text.data[at] != decimal || digit_count(text, at + 1) == 0)
			return (RiftStr){0};
		rift_append_char(&plain, '.');
		rift_append_str(&plain, rift_str_slice(text, at + 1, text.size));
	}
	RiftStr number = rift_buffer_text(&plain);
	RiftStr digits = rift_str_ends_with(number, RIFT_STR("%")) ? rift_str_slice(number, 0, number.size - 1) : number;
	return rift_parse_number(digits, &(double){0}) ? number : (RiftStr){0};
}

static bool starts_like_number(RiftStr text)
{
	return text.size && digit_count(text, text.data[0] == '-' || text.data[0] == '+');
}

/* The decimal mark that the table's unmistakable numbers use, or 0 if there are none or they disagree. */
static char find_decimal_mark(const RiftCsv *csv)
{
	RiftArena scratch = {0};
	bool has_point = false, has_comma = false;
	for (size_t row = 0; row < csv->rows.count; row++, rift_arena_reset(&scratch))
		for (size_t column = 0; column < csv->rows.items[row].count; column++)
		{
			RiftStr text = csv->rows.items[row].cells[column].text;
			bool fits_point = starts_like_number(text) && read_with(&scratch, text, '.').size;
			bool fits_comma = starts_like_number(text) && read_with(&scratch, text, ',').size;
			has_point |= fits_point && !fits_comma;
			has_comma |= fits_comma && !fits_point;
		}
	rift_arena_free(&scratch);
	return (char)(has_point == has_comma ? 0 : has_point ? '.' : ',');
}

bool rift_csv_number(RiftCsv *csv, RiftToken cell, RiftStr *number, RiftTask *task)
{
	*number = cell.text;
	if (!starts_like_number(cell.text) || digit_count(cell.text, 0) == cell.text.size)
		return true;
	RiftStr with_point = read_with(csv->source.arena, cell.text, '.');
	RiftStr with_comma = read_with(csv->source.arena, cell.text, ',');
	if (with_point.size == 0 || with_comma.size == 0 || rift_str_equal(with_point, with_comma))
	{
		*number = with_point.size ? with_point : with_comma.size ? with_comma : cell.text;
		return true;
	}
	if (!csv->knows_decimal_mark)
		csv->decimal_mark = find_decimal_mark(csv);
	csv->knows_decimal_mark = true;
	*number = csv->decimal_mark == ',' ? with_comma : with_point;
	if (csv->decimal_mark || (csv->separator != ';' && rift_str_equal(with_point, cell.text)))
		return true;
	RiftDiagnostic *fault =
	    rift_report(task, RIFT_DIAG_AMBIGUOUS_NUMBER, rift_source_place(&csv->source, cell.span),
	                "`%.*s` could mean %s or %s", RIFT_STR_ARG(cell.text), with_point.data, with_comma.data);
	rift_help(task, fault, "leave the thousands separator out, or write one decimal more or fewer");
	csv->has_errors = true;
	return false;
}
