/* Diagnostics in each output format. They must be sorted. */
#ifndef RIFT_CLI_DIAGNOSTICS_H
#define RIFT_CLI_DIAGNOSTICS_H

#include "base/buffer.h"
#include "base/diagnostic.h"

void write_diagnostic_text(RiftBuffer *out, const RiftDiagnostic *diagnostic, bool has_colour);
/* An array. */
void write_diagnostics_json(RiftBuffer *out, const RiftDiagnostics *diagnostics);
/* A whole SARIF 2.1.0 log. If the run is not complete, a finding that is absent may still be in the files. */
void write_diagnostics_sarif(RiftBuffer *out, const RiftDiagnostics *diagnostics, bool is_complete);

#endif
