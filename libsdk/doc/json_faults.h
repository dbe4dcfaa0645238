/* What is usually wrong where a JSON file stops making sense. */
#ifndef RIFT_DOC_JSON_FAULTS_H
#define RIFT_DOC_JSON_FAULTS_H

#include "doc/readers.h"

/*
 * `mended` is a copy of the document's text, and `offset` starts its first token that cannot be read or cannot stand
 * where it does. True if the fault is then gone from the copy.
 */
bool rift_report_json_fault(RiftDoc *doc, char *mended, size_t offset, RiftTask *task);
/* Whether a decoded string is a path such as `icons\rifle.png`, whose backslash happens to start an escape. */
bool rift_json_is_windows_path(RiftStr decoded);

#endif
