/* Playing a `Scenario` block on the runtime. docs/scenarios.md describes it. */
#ifndef RIFT_SCENARIO_SCENARIO_H
#define RIFT_SCENARIO_SCENARIO_H

#include "riftmod/runtime.h"
#include "schema/schema.h"

struct Stage;

/* A block that has passed its schema. */
typedef struct RiftScenario
{
	RiftDoc *doc;
	const RiftNode *node;
	const RiftBlock *block;
	/* For ids that are written without one. */
	RiftStr own_namespace;
	/* If set, it is shown the stage once that is set up, and after each tick. Nothing need then be expected. */
	void (*watch)(void *context, const struct Stage *stage);
	void *watch_context;
} RiftScenario;

typedef struct RiftScenarioResult
{
	RiftStr name;
	RiftPlace place;
	bool has_passed;
	/* After a failure: lines that tell what happened, tick by tick. */
	RiftStr timeline;
} RiftScenarioResult;

/* Reports each expectation that fails. The timeline is in the task's arena, and the rest points into the document. */
RiftScenarioResult rift_scenario_play(const RiftScenario *scenario, const RiftMods *mods, RiftTask *task);

#endif
