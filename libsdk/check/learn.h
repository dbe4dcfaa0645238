/* Deriving schemas from files that are known to be right. */
#ifndef RIFT_CHECK_LEARN_H
#define RIFT_CHECK_LEARN_H

#include "check/check.h"

typedef struct RiftLearner RiftLearner;

/* It learns whatever `known` lacks. With a schema that has no blocks, that is everything. */
RiftLearner *rift_learner_new(const RiftSchema *known, RiftTask *task);
/* For any number of calls of rift_check_files with that schema and task. */
RiftCheckHooks rift_learner_hooks(RiftLearner *learner);
/* The declarations to read after those of `known`, in the task's arena. Empty if nothing was new. */
RiftStr rift_learner_finish(RiftLearner *learner);

#endif
