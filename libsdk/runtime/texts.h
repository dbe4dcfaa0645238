/* The body of a text's record: a language and its text, each with a NUL, as many times as there are languages. */
#ifndef RIFT_RUNTIME_TEXTS_H
#define RIFT_RUNTIME_TEXTS_H

#include "runtime/catalog.h"

typedef struct RiftTranslations
{
	const char *language, *text;
	const char *rest, *end;
} RiftTranslations;

/* `for (RiftTranslations each = rift_translations(bundle, record); rift_translation_next(&each);)` */
RiftTranslations rift_translations(const RiftBundle *bundle, const RiftRecord *record);
bool rift_translation_next(RiftTranslations *translations);

#endif
