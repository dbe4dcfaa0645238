#include "diagnostics.h"

#include "base/utf8.h"

enum
{
	TAB_CELLS = 2
};

typedef struct Palette
{
	const char *severity, *bold, *margin, *plain;
} Palette;

static Palette palette_for(RiftSeverity severity, bool has_colour)
{
	if (!has_colour)
		return (Palette){"", "", "", ""};
	const char *colour = severity == RIFT_ERROR ? "\033[1;31m" : severity == RIFT_WARNING ? "\033[1;33m" : "\033[1;36m";
	return (Palette){colour, "\033[0;1m", "\033[1;34m", "\033[0m"};
}

static size_t cells_of(RiftStr text)
{
	size_t cells = 0;
	while (text.size)
	{
		int32_t character = rift_utf8_next(&text);
		bool is_replaced = character < 0x20 || (character >= 0x7F && character < 0xA0);
		cells += character == '\t' ? TAB_CELLS : is_replaced ? 1 : (size_t)rift_utf8_width(character);
	}
	return cells;
}

static void write_repeated(RiftBuffer *out, char c, size_t count)
{
	memset(rift_append_room(out, count), c, count);
}

static void write_without_tabs(RiftBuffer *out, RiftStr text)
{
	for (RiftStr part; rift_str_split(&text, '\t', &part);)
	{
		rift_append_printable(out, part);
		write_repeated(out, ' ', text.data ? TAB_CELLS : 0);
	}
}

static void write_excerpt(RiftBuffer *out, const RiftDiagnostic *diagnostic, int margin, Palette colours)
{
	const RiftPlace *place = &diagnostic->place;
	rift_append_format(out, "%s%*s |\n%u |%s ", colours.margin, margin, "", place->line, colours.plain);
	write_without_tabs(out, place->excerpt);
	rift_append_format(out, "\n%s%*s |%s ", colours.margin, margin, "", colours.severity);

	size_t start = place->excerpt_offset,
	       marked = cells_of(rift_str_slice(place->excerpt, start, start + place->span.length));
	write_repeated(out, ' ', cells_of(rift_str_slice(place->excerpt, 0, start)));
	write_repeated(out, '^', RIFT_MAX(marked, 1));
	write_repeated(out, ' ', diagnostic->help.size > 0);
	rift_append_printable(out, diagnostic->help);
	rift_append_format(out, "%s\n", colours.plain);
}

void write_diagnostic_text(RiftBuffer *out, const RiftDiagnostic *diagnostic, bool has_colour)
{
	const RiftPlace *place = &diagnostic->place;
	Palette colours = palette_for(diagnostic->severity, has_colour);
	rift_append_format(out, "%s%s[", colours.severity, rift_severity_name(diagnostic->severity));
	rift_append_printable(out, rift_diagnostic_code(diagnostic));
	rift_append_format(out, "]%s: ", colours.bold);
	rift_append_printable(out, diagnostic->message);
	rift_append_format(out, "%s\n", colours.plain);

	int margin = 1;
	for (uint32_t line = place->line; line >= 10; line /= 10)
		margin++;
	if (place->file.size)
	{
		rift_append_format(out, "%s%*s-->%s ", colours.margin, margin, "", colours.plain);
		rift_append_printable(out, place->file);
		if (place->line)
			rift_append_format(out, ":%u:%u", place->line, RIFT_MAX(place->column, 1));
		rift_append_char(out, '\n');
	}
	if (place->excerpt.size)
		write_excerpt(out, diagnostic, margin, colours);
	else if (diagnostic->help.size)
	{
		rift_append_format(out, "%s%*s =%s help: ", colours.margin, margin, "", colours.plain);
		rift_append_printable(out, diagnostic->help);
		rift_append_char(out, '\n');
	}
	rift_append_char(out, '\n');
}
