/* What is usually wrong where a JSON file stops making sense. */
#ifndef RIFT_DOC_JSON_FAULTS_H
#define RIFT_DOC_JSON_FAULTS_H

#include "doc/readers.h"

/* `at` starts the first token that cannot be read, or that cannot stand where it does. */
void rift_report_json_fault(RiftDoc *doc, const char *at, RiftTask *task);
/* Whether a decoded string is a path such as `icons\rifle.png`, whose backslash happens to start an escape. */
bool rift_json_is_windows_path(RiftStr decoded);

#endif
