/* What is usually wrong where a JSON file stops making sense. */
#ifndef RIFT_DOC_JSON_FAULTS_H
#define RIFT_DOC_JSON_FAULTS_H

#include "doc/readers.h"

/* `at` starts the first token that cannot be read, or that cannot stand where it does. */
void rift_report_json_fault(RiftDoc *doc, const char *at, RiftTask *task);

#endif
