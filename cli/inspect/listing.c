#include "listing.h"

#include "base/utf8.h"

#include <inttypes.h>

#define MAX_COLUMNS 12
#define SHOWN_ROWS 50
/* One long cell does not push a whole column out. */
#define WIDEST_COLUMN 48

typedef struct Columns
{
	ListingCell names[MAX_COLUMNS];
	size_t widths[MAX_COLUMNS];
	size_t count;
} Columns;

void list_text(Listing *listing, const char *text)
{
	RIFT_PUSH(&listing->call->task->arena, &listing->cells, (ListingCell){rift_str(text), false});
}

void list_number(Listing *listing, uint64_t number)
{
	RiftArena *arena = &listing->call->task->arena;
	RIFT_PUSH(arena, &listing->cells, (ListingCell){rift_format(arena, "%" PRIu64, number), true});
}

void list_real(Listing *listing, double number)
{
	RiftBuffer text = {.arena = &listing->call->task->arena};
	rift_append_double(&text, number);
	RIFT_PUSH(text.arena, &listing->cells, (ListingCell){rift_buffer_text(&text), true});
}

static void write_json(const Listing *listing, const Columns *columns)
{
	RiftBuffer *out = &listing->call->out;
	json_member(listing->call, listing->name);
	rift_append_char(out, '[');
	for (size_t i = 0; i < listing->cells.count; i++)
	{
		size_t column = i % columns->count;
		rift_append(out, column ? "," : i ? ",{" : "{");
		rift_append_json_string(out, columns->names[column].text);
		rift_append_char(out, ':');
		(listing->cells.items[i].is_number ? rift_append_str : rift_append_json_string)(out,
		                                                                                listing->cells.items[i].text);
		rift_append(out, column + 1 == columns->count ? "}" : "");
	}
	rift_append_char(out, ']');
}

/* A line break in a name must not be able to pass for another row. */
static void append_one_line(RiftBuffer *out, RiftStr text)
{
	for (size_t i = 0; i < text.size; i++)
		rift_append_char(out, (char)(text.data[i] == '\n' || text.data[i] == '\t' ? ' ' : text.data[i]));
}

static void write_row(RiftBuffer *out, const ListingCell *cells, const Columns *columns)
{
	for (size_t i = 0; i < columns->count; i++)
	{
		size_t length = rift_utf8_length(cells[i].text);
		int gap = (int)(columns->widths[i] - RIFT_MIN(length, columns->widths[i]));
		rift_append_format(out, "  %*s", cells[i].is_number ? gap : 0, "");
		append_one_line(out, cells[i].text);
		rift_append_format(out, "%*s", cells[i].is_number ? 0 : gap, "");
	}
	while (out->data[out->size - 1] == ' ')
		out->size--;
	rift_append_char(out, '\n');
}

static void write_text(const Listing *listing, Columns *columns)
{
	RiftBuffer *out = &listing->call->out;
	size_t rows = listing->cells.count / columns->count;
	size_t shown = option_given(listing->call, "--all") ? rows : RIFT_MIN(rows, SHOWN_ROWS);
	for (size_t i = 0; i < shown * columns->count; i++)
	{
		size_t column = i % columns->count, length = rift_utf8_length(listing->cells.items[i].text);
		columns->widths[column] = RIFT_MAX(columns->widths[column], RIFT_MIN(length, WIDEST_COLUMN));
		columns->names[column].is_number = listing->cells.items[i].is_number;
	}
	rift_append_format(out, "\n%s (%zu)\n", listing->name, rows);
	write_row(out, columns->names, columns);
	for (size_t row = 0; row < shown; row++)
		write_row(out, &listing->cells.items[row * columns->count], columns);
	if (shown < rows)
		rift_append_format(out, "  and %zu more, which --all lists\n", rows - shown);
}

void write_listing(const Listing *listing)
{
	Columns columns = {0};
	for (RiftStr rest = rift_str(listing->columns), name; rift_str_split(&rest, ' ', &name); columns.count++)
	{
		columns.names[columns.count].text = name;
		columns.widths[columns.count] = name.size;
	}
	if (columns.count == 0)
		return;
	if (listing->call->format == FORMAT_JSON)
		write_json(listing, &columns);
	else if (listing->cells.count)
		write_text(listing, &columns);
}

static void begin_fact(Invocation *call, const char *name)
{
	if (call->format == FORMAT_JSON)
		json_member(call, name);
	else
		rift_append_format(&call->out, "%-14s", name);
}

void write_fact(Invocation *call, const char *name, const char *value)
{
	if (call->format != FORMAT_JSON && !value[0])
		return;
	begin_fact(call, name);
	(call->format == FORMAT_JSON ? rift_append_json_string : append_one_line)(&call->out, rift_str(value));
	rift_append(&call->out, call->format == FORMAT_JSON ? "" : "\n");
}

void write_count(Invocation *call, const char *name, uint64_t count)
{
	begin_fact(call, name);
	rift_append_format(&call->out, "%" PRIu64 "%s", count, call->format == FORMAT_JSON ? "" : "\n");
}
