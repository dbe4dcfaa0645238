/* Text files as editors save them. Every span counts in the decoded text. */
#ifndef RIFT_DOC_ENCODING_H
#define RIFT_DOC_ENCODING_H

#include "base/task.h"

/* The largest text file that riftmod reads. */
#define RIFT_MAX_TEXT_SIZE ((uint64_t)1 << 30)

typedef enum RiftEncoding
{
	/* No byte order mark: UTF-8, or bytes that are kept as they are. */
	RIFT_PLAIN,
	RIFT_UTF8_MARKED,
	RIFT_UTF16_LITTLE,
	RIFT_UTF16_BIG,
	/* Those above lie in these bits. */
	RIFT_MARK_BITS = 3,
	/* Added to one of them: the lines end in CR alone, as on old Macs. */
	RIFT_BARE_RETURNS = 4
} RiftEncoding;

/*
 * Drops the mark, turns UTF-16 into UTF-8, and line ends that are CR alone into LF. If `content` is followed by
 * RIFT_READ_PADDING zeros, so is the text.
 */
RiftStr rift_text_decode(RiftArena *arena, RiftStr content, RiftEncoding *encoding);
/* The reverse, for writing a changed text back. */
RiftStr rift_text_encode(RiftArena *arena, RiftStr text, RiftEncoding encoding);

/* "\r\n" if the text's first line ends so, else "\n". */
const char *rift_line_end_of(RiftStr text);

/* Decodes `content` into a source. False, after reporting and with an empty source, if it is too large or no text. */
bool rift_source_open(RiftSource *source, RiftEncoding *encoding, RiftArena *arena, RiftStr name, RiftStr content,
                      RiftTask *task);

/* Reports the first byte in `span` that is not UTF-8, as an error. NULL if there is none. */
RiftDiagnostic *rift_report_not_utf8(RiftSource *source, RiftSpan span, RiftTask *task);

#endif
