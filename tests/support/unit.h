/* cmocka, and helpers for unit tests. Tests run from the top of the source tree. */
#ifndef RIFT_TESTS_UNIT_H
#define RIFT_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/task.h"

/* A test listed with TASK_TEST finds a fresh RiftTask in *state. */
#define TASK_TEST(test) cmocka_unit_test_setup_teardown(test, start_task, end_task)
int start_task(void **state);
int end_task(void **state);

#define assert_str(actual, expected) check_str(actual, expected, __FILE__, __LINE__)
void check_str(RiftStr actual, const char *expected, const char *file, int line);

/* The first diagnostic with this code, or NULL. */
const RiftDiagnostic *find_diagnostic(const RiftTask *task, RiftDiagCode code);

/* A path in an empty folder that the test runner makes for this program and deletes after it. */
const char *scratch_path(RiftTask *task, const char *name);
const char *write_scratch_file(RiftTask *task, const char *name, const char *text);

/* Seeded numbers for property tests. */
uint64_t next_random(uint64_t *seed);
/* From 0 up to, but not including, 1. */
double next_fraction(uint64_t *seed);

#endif
