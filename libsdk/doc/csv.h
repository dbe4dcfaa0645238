/* Tables in CSV files. */
#ifndef RIFT_DOC_CSV_H
#define RIFT_DOC_CSV_H

#include "doc/doc.h"

typedef enum RiftCsvDialect
{
	/*
	 * As spreadsheets save it: `,` `;` or tab, quoted cells, a `sep=` line, title rows above the header and empty
	 * columns at either side. Cells are trimmed, and a line break in one is `\n`. Every row has the header's width.
	 */
	RIFT_CSV_SPREADSHEET,
	/* As The Riftbreaker reads it: split on `;` alone, with the first row as header. Rows are as wide as written. */
	RIFT_CSV_SEMICOLONS
} RiftCsvDialect;

typedef struct RiftCsvRow
{
	RiftToken *cells;
	size_t count;
	/* Without the line end. */
	RiftSpan span;
} RiftCsvRow;

typedef struct RiftCsv
{
	RiftSource source;
	RiftEncoding encoding;
	char separator;
	/* Has no cells if the file has no rows. */
	RiftCsvRow header;
	/* Those below the header that have any text. */
	RIFT_ARRAY(RiftCsvRow) rows;
	bool has_errors;
	/* What rift_csv_number has learnt from the other cells. */
	bool knows_decimal_mark;
	char decimal_mark;
} RiftCsv;

/*
 * Never NULL; memory is as for rift_doc_read. Reports text that is not UTF-8 (with RIFT_CSV_SEMICOLONS as a warning),
 * an unclosed quote, a spreadsheet's row with text past the header, and a game's table saved with another separator.
 */
RiftCsv *rift_csv_read(RiftArena *arena, RiftCsvDialect dialect, RiftStr name, RiftStr content, RiftTask *task);

/* The first column with this heading in any letter case, or SIZE_MAX. */
size_t rift_csv_column(const RiftCsv *csv, RiftStr heading);

/*
 * A cell that holds a number, as rift_parse_number takes it: `1,5` and `1.234,5` give `1.5` and `1234.5`. Other text
 * comes back as it is. False, after reporting, for one such as `1,500` whose mark no other cell explains.
 */
bool rift_csv_number(RiftCsv *csv, RiftToken cell, RiftStr *number, RiftTask *task);

#endif
