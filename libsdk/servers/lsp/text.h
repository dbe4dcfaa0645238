/* Between byte offsets and the protocol's positions: lines from 0 that end in LF, CRLF or CR, and columns in some unit.
 */
#ifndef RIFT_SERVERS_LSP_TEXT_H
#define RIFT_SERVERS_LSP_TEXT_H

#include "base/source.h"
#include "servers/lsp/frames.h"

typedef enum RiftLspUnit
{
	RIFT_LSP_UTF16,
	RIFT_LSP_UTF8,
	RIFT_LSP_UTF32
} RiftLspUnit;

typedef struct RiftLspPosition
{
	size_t line, character;
} RiftLspPosition;

typedef struct RiftLspText
{
	/* Without a byte order mark, as every span counts. */
	RiftStr text;
	RiftLspUnit unit;
	/* The columns that a mark takes up in the first line, where the editor counts one. */
	size_t mark_width;
	RIFT_ARRAY(uint32_t) line_starts;
	/* The last position given, since one line may be a whole file and positions mostly come in order. */
	size_t last_offset;
	RiftLspPosition last;
} RiftLspText;

/* The content is not copied. */
RiftLspText rift_lsp_text(RiftArena *arena, RiftStr content, RiftLspUnit unit);
RiftLspPosition rift_lsp_position(RiftLspText *text, size_t offset);
/* A position past the end of its line, or of the text, is that end. */
size_t rift_lsp_offset(const RiftLspText *text, RiftLspPosition position);
/* Where a diagnostic points, also when it knows only its line and column. */
RiftSpan rift_lsp_place_span(const RiftLspText *text, const RiftPlace *place);

/* False if the member at `path` is no position, or no range. */
bool rift_lsp_read_position(const cJSON *json, const char *path, RiftLspPosition *position);
bool rift_lsp_read_range(const RiftLspText *text, const cJSON *json, const char *path, RiftSpan *span);

/* Writes a comma, unless an array or object has just begun. */
void rift_lsp_separate(RiftBuffer *out);
/* `before` is JSON of our own, such as `"range":`. */
void rift_lsp_write_range(RiftBuffer *out, const char *before, RiftLspText *text, RiftSpan span);
/* One TextEdit, as an array's next entry. */
void rift_lsp_write_edit(RiftBuffer *out, RiftLspText *text, RiftSpan span, RiftStr replacement);
/* An array of the edits that make the text `changed`. Where only blanks differ, no word is touched. */
void rift_lsp_write_changes(RiftBuffer *out, RiftLspText *text, RiftStr changed);

#endif
