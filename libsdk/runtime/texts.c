#include "runtime/texts.h"
#include "runtime/mods.h"

#include <string.h>

typedef enum Fit
{
	FIT_NONE,
	FIT_MODS_OWN,
	/* `pt-br` for one who asks for `pt-pt` or `pt`. */
	FIT_SIBLING,
	/* `pt` for one who asks for `pt-br`. */
	FIT_GENERAL,
	FIT_EXACT
} Fit;

typedef struct Choice
{
	const char *text;
	Fit fit;
} Choice;

RiftTranslations rift_translations(const RiftBundle *bundle, const RiftRecord *record)
{
	const char *bytes = (const char *)bundle->catalogs[RIFT_CATALOG_TEXTS].section->bytes;
	return (RiftTranslations){.rest = bytes + record->body_at, .end = bytes + record->end};
}

static const char *take_text(RiftTranslations *translations)
{
	const char *text = translations->rest;
	const char *end = memchr(text, 0, (size_t)(translations->end - text));
	translations->rest = end ? end + 1 : translations->end;
	return end ? text : NULL;
}

bool rift_translation_next(RiftTranslations *translations)
{
	translations->language = take_text(translations);
	translations->text = take_text(translations);
	return translations->text && translations->language[0];
}

/* Systems spell a language `pt-BR` or `pt_BR.UTF-8`, and bundles `pt-br`. */
static char folded(char c)
{
	if (c == '_' || c == '.')
		return c == '_' ? '-' : '\0';
	return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

static Fit fit_of(const char *offered, const char *wanted)
{
	size_t at = 0;
	bool shares_language = false;
	for (; offered[at] && offered[at] == folded(wanted[at]); at++)
		shares_language |= offered[at] == '-';
	char next = folded(wanted[at]);
	if (!offered[at] && (!next || next == '-'))
		return next ? FIT_GENERAL : FIT_EXACT;
	return shares_language || (at > 0 && !next && offered[at] == '-') ? FIT_SIBLING : FIT_NONE;
}

static void consider(Choice *choice, const RiftBundle *bundle, const RiftRecord *record, const char *language)
{
	for (RiftTranslations each = rift_translations(bundle, record); rift_translation_next(&each);)
	{
		Fit fit = fit_of(each.language, language);
		if (fit == FIT_NONE && strcmp(each.language, bundle->info.language) == 0)
			fit = FIT_MODS_OWN;
		if (fit > choice->fit)
			*choice = (Choice){each.text, fit};
	}
}

const char *rift_text_find(const RiftMods *mods, const char *key, const char *language)
{
	RiftKey wanted = rift_key(key ? key : "");
	RiftWinner winner;
	Choice choice = {wanted.text, FIT_NONE};
	if (rift_mods_find(mods, RIFT_CATALOG_TEXTS, wanted, &winner, NULL) != RIFT_SEARCH_FOUND)
		return choice.text;
	language = language ? language : "";
	consider(&choice, mods->bundles[winner.bundle], &winner.record, language);
	/* A mod that adds one language must not hide the others. */
	for (size_t i = winner.bundle; choice.fit != FIT_EXACT && i-- > 0;)
	{
		RiftRecord record;
		if (rift_catalog_find(rift_mods_catalog(mods, i, RIFT_CATALOG_TEXTS), wanted, &record, NULL) ==
		    RIFT_SEARCH_FOUND)
			consider(&choice, mods->bundles[i], &record, language);
	}
	return choice.text;
}
