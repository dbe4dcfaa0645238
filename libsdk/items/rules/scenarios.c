/* The names in a scenario that can be checked without playing it: actors, their states, and events. */
#include "items/rules/rules.h"

#include "base/suggest.h"
#include "behaviour/mission.h"
#include "format/machine.h"
#include "items/name_set.h"
#include "items/rules/actors.h"

#define AS_TEXT(name, text) text,
static const char *const notices[] = {RIFT_NOTICES(AS_TEXT)};

typedef struct Actor
{
	RiftStr name;
	/* Empty for a target. */
	RiftStr item;
} Actor;

typedef struct Review
{
	const RiftCatalogue *catalogue;
	/* Every event that anything could answer. Empty if some items are not at hand. */
	RiftNameSet events;
	RIFT_ARRAY(Actor) actors;
	RiftTask *task;
} Review;

static void add_event(Review *review, RiftStr name)
{
	rift_name_set_add(&review->task->arena, &review->events, name);
}

static void list_events(Review *review, const RiftSchema *schema)
{
	for (size_t i = 0; i < RIFT_COUNT(notices); i++)
		add_event(review, rift_str(notices[i]));
	for (size_t i = 0; i < schema->events.count; i++)
		add_event(review, schema->events.items[i]->name);
	for (size_t i = 0; i < review->catalogue->entries.count; i++)
	{
		const RiftMerged *item = &review->catalogue->entries.items[i]->tree;
		const RiftMerged *behaviour = rift_merged_child(item, "Behaviour");
		RIFT_EACH_MERGED_NAMED (event, behaviour, "event")
			add_event(review, event->value);
		RIFT_EACH_MERGED_NAMED (event, item, "event")
			add_event(review, event->value);
		RIFT_EACH_MERGED_NAMED (animation, item, "Animation")
			RIFT_EACH_MERGED_NAMED (cue, animation, "Cue")
				add_event(review, rift_merged_value(cue, "name"));
	}
}

static void add_actor(Review *review, RiftStr name, RiftStr item)
{
	RIFT_PUSH(&review->task->arena, &review->actors, (Actor){name, item});
}

static void list_actors(Review *review, const RiftMerged *scenario)
{
	review->actors.count = 0;
	RIFT_EACH_MERGED_NAMED (spawn, scenario, "Spawn")
		add_actor(review, rift_merged_value(spawn, "name"), rift_merged_value(spawn, "item"));
	if (rift_merged_child(scenario, "mission"))
	{
		add_actor(review, RIFT_STR(RIFT_SCENARIO_MISSION), rift_merged_value(scenario, "mission"));
		add_actor(review, RIFT_STR(RIFT_SCENARIO_PLAYER), (RiftStr){0});
	}
	RIFT_EACH_MERGED_NAMED (target, scenario, "Target")
	{
		RiftStr name = rift_merged_value(target, "name");
		add_actor(review, name.size ? name : RIFT_STR("target"), (RiftStr){0});
	}
	RIFT_EACH_MERGED_NAMED (step, scenario, "Step")
		RIFT_EACH_MERGED_NAMED (part, step, "attach")
			add_actor(review, (RiftStr){0}, part->value);
}

static void report(Review *review, const RiftMerged *node, const char *fault, RiftStr meant)
{
	RiftDiagnostic *diagnostic = rift_report(review->task, RIFT_DIAG_BAD_SCENARIO, rift_merged_value_place(node),
	                                         "%s `%.*s`", fault, RIFT_STR_ARG(node->value));
	rift_suggest(review->task, diagnostic, meant);
}

/* The one that a field names, or with no such field the first. NULL if there is none. */
static const Actor *find_actor(Review *review, const RiftMerged *block, const char *key)
{
	const RiftMerged *node = rift_merged_child(block, key);
	if (!node || !node->value.size)
		return review->actors.count ? review->actors.items : NULL;
	RiftStr owner = review->catalogue->owner, id = rift_id_qualify(&review->task->arena, owner, node->value);
	for (size_t i = 0; i < review->actors.count; i++)
	{
		const Actor *actor = &review->actors.items[i];
		if (actor->name.size ? rift_str_equal(actor->name, node->value) : rift_str_equal(actor->item, id))
			return actor;
	}
	RiftSuggestion suggestion = {.wanted = node->value};
	for (size_t i = 0; i < review->actors.count; i++)
	{
		const Actor *actor = &review->actors.items[i];
		size_t skipped = rift_str_equal(rift_id_owner(actor->item), owner) ? owner.size + 1 : 0;
		rift_suggestion_offer(&suggestion,
		                      actor->name.size ? actor->name : rift_str_slice(actor->item, skipped, actor->item.size));
	}
	report(review, node, "the scenario has no Spawn or Target named", suggestion.best);
	return NULL;
}

static void check_event(Review *review, const RiftMerged *event)
{
	if (review->events.names.count && !rift_table_has(&review->events.indices, event->value))
		report(review, event, "there is no event", rift_name_set_nearest(&review->events, event->value));
}

static void check_state(Review *review, const Actor *actor, const RiftMerged *wanted)
{
	const RiftEntry *entry = actor && wanted ? rift_catalogue_find(review->catalogue, actor->item) : NULL;
	if (!entry || entry->is_incomplete)
		return;
	const RiftMerged *behaviour = rift_merged_child(&entry->tree, "Behaviour");
	RiftSuggestion suggestion = {.wanted = wanted->value};
	RIFT_EACH_MERGED_NAMED (state, behaviour, "State")
	{
		if (rift_str_equal(rift_merged_value(state, "name"), wanted->value))
			return;
		rift_suggestion_offer(&suggestion, rift_merged_value(state, "name"));
	}
	report(review, wanted, "the item has no state", suggestion.best);
}

static void check_block(Review *review, const RiftMerged *scenario, const RiftMerged *wanted)
{
	const RiftEntry *entry = rift_catalogue_find(review->catalogue, rift_merged_value(scenario, "mission"));
	if (!wanted || !entry || entry->is_incomplete)
		return;
	RiftSuggestion suggestion = {.wanted = wanted->value};
	RIFT_EACH_MERGED (block, &entry->tree)
	{
		bool is_block = rift_is_mission_block(block->key);
		if (is_block && rift_str_equal(rift_merged_value(block, "name"), wanted->value))
			return;
		if (is_block)
			rift_suggestion_offer(&suggestion, rift_merged_value(block, "name"));
	}
	report(review, wanted, "the mission has no block", suggestion.best);
}

static void check_spawned(Review *review, const RiftMerged *item)
{
	const RiftCatalogue *catalogue = review->catalogue;
	if (item && review->events.names.count &&
	    !rift_catalogue_find(catalogue, rift_id_qualify(&review->task->arena, catalogue->owner, item->value)))
		report(review, item, "there is no item", (RiftStr){0});
}

static void check_scenario(Review *review, const RiftMerged *scenario)
{
	list_actors(review, scenario);
	RIFT_EACH_MERGED_NAMED (spawn, scenario, "Spawn")
		find_actor(review, spawn, "held_by");
	RIFT_EACH_MERGED_NAMED (step, scenario, "Step")
	{
		find_actor(review, step, "who");
		RIFT_EACH_MERGED_NAMED (event, step, "send")
			check_event(review, event);
	}
	RIFT_EACH_MERGED_NAMED (expectation, scenario, "Expect")
	{
		check_state(review, find_actor(review, expectation, "who"), rift_merged_child(expectation, "state"));
		find_actor(review, expectation, "target");
		RiftStr event = rift_merged_value(expectation, "event");
		check_block(review, scenario, rift_merged_child(expectation, "block"));
		if (rift_str_is_among(event, "started finished ended"))
			check_block(review, scenario, rift_merged_child(expectation, "name"));
		else if (rift_str_equal_nocase(event, RIFT_STR("spawn")))
			check_spawned(review, rift_merged_child(expectation, "name"));
	}
}

void rift_check_scenarios(const RiftDefinitionFile *files, size_t count, const RiftCatalogue *catalogue,
                          const RiftSchema *schema, bool knows_all, RiftTask *task)
{
	Review review = {.catalogue = catalogue, .task = task};
	for (size_t i = 0; i < count; i++)
		for (size_t k = 0; k < files[i].scenario_count; k++)
		{
			if (knows_all && review.events.names.count == 0)
				list_events(&review, schema);
			check_scenario(&review, &files[i].scenarios[k]);
		}
}
