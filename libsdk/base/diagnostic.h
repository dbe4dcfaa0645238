/* What riftmod tells its user about their content. */
#ifndef RIFT_BASE_DIAGNOSTIC_H
#define RIFT_BASE_DIAGNOSTIC_H

#include "base/codes/bake.h"
#include "base/codes/behaviour.h"
#include "base/codes/bundle.h"
#include "base/codes/check.h"
#include "base/codes/files.h"
#include "base/codes/items.h"
#include "base/codes/mission.h"
#include "base/codes/native.h"
#include "base/codes/scene.h"
#include "base/codes/sound.h"
#include "base/codes/text.h"
#include "base/codes/tiles.h"
#include "base/codes/workshop.h"
#include "base/source.h"

/* An error is certainly wrong, a warning probably is, and a note is something that could not be checked. */
typedef enum RiftSeverity
{
	RIFT_NOTE,
	RIFT_WARNING,
	RIFT_ERROR
} RiftSeverity;

/* A row is X(NAME, "code", default severity, "summary", "what to do about it"). It also makes the code's docs. */
#define RIFT_DIAGNOSTICS(X) \
	RIFT_FILE_CODES(X) \
	RIFT_TEXT_CODES(X) \
	RIFT_CHECK_CODES(X) \
	RIFT_ITEM_CODES(X) \
	RIFT_BEHAVIOUR_CODES(X) \
	RIFT_MISSION_CODES(X) \
	RIFT_SCENE_CODES(X) \
	RIFT_TILE_CODES(X) \
	RIFT_BAKE_CODES(X) \
	RIFT_SOUND_CODES(X) \
	RIFT_BUNDLE_CODES(X) \
	RIFT_NATIVE_CODES(X) \
	RIFT_WORKSHOP_CODES(X)

#define RIFT_AS_ENUM(name, code, severity, summary, advice) RIFT_DIAG_##name,
typedef enum RiftDiagCode
{
	RIFT_DIAGNOSTICS(RIFT_AS_ENUM) RIFT_DIAG_COUNT
} RiftDiagCode;
#undef RIFT_AS_ENUM

typedef struct RiftRule
{
	const char *code;
	RiftSeverity severity;
	const char *summary;
	const char *advice;
} RiftRule;

const RiftRule *rift_rule(RiftDiagCode code);
/* RIFT_DIAG_COUNT if there is none. */
RiftDiagCode rift_rule_find(RiftStr code);
const char *rift_severity_name(RiftSeverity severity);

/* A mend that is certain: replace these bytes of the file. */
typedef struct RiftFix
{
	bool exists;
	RiftSpan span;
	RiftStr replacement;
} RiftFix;

typedef struct RiftDiagnostic
{
	RiftDiagCode code;
	/* The code to show in place of the rule's own, for a rule that a game or project adds. */
	RiftStr custom_code;
	RiftSeverity severity;
	RiftPlace place;
	RiftStr message;
	RiftStr help;
	RiftFix fix;
} RiftDiagnostic;

typedef RIFT_ARRAY(RiftDiagnostic *) RiftDiagnostics;

RiftStr rift_diagnostic_code(const RiftDiagnostic *diagnostic);
/* Whether it says that a file's bytes could not be had, as against what is wrong in them. */
bool rift_is_read_failure(const RiftDiagnostic *diagnostic);
/* By file, place and text, so that the order of reporting never shows. Exact repeats are dropped. */
void rift_diagnostics_sort(RiftDiagnostics *diagnostics);

#endif
