#include "servers/editor/graph.h"

#include "behaviour/ranks.h"
#include "servers/editor/json.h"

#define STATE RIFT_STR("State")
#define TRANSITION RIFT_STR("Transition")

const RiftPart *rift_behaviour_part(const RiftOutlined *item)
{
	RiftStr key = RIFT_STR("Behaviour");
	bool is_machine = rift_is_sandbox(item->study->schema) && rift_part_field(item->root, key)->block;
	return is_machine ? rift_part_at(item, item->root, key, 0) : NULL;
}

bool rift_is_state(const RiftPart *part)
{
	return rift_str_equal(part->key, STATE) && part->parent && rift_str_is(part->parent->key, "Behaviour");
}

/* Those that hold in any state, and then each state's. */
static RiftParts all_transitions(const RiftOutlined *item, const RiftPart *behaviour)
{
	RiftParts all = rift_parts(item, behaviour, TRANSITION), states = rift_parts(item, behaviour, STATE);
	for (size_t i = 0; i < states.count; i++)
	{
		RiftParts own = rift_parts(item, &states.items[i], TRANSITION);
		for (size_t k = 0; k < own.count; k++)
			RIFT_PUSH(item->arena, &all, own.items[k]);
	}
	return all;
}

static void write_actions(RiftBuffer *out, const RiftOutlined *item, const RiftPart *block, const char *key)
{
	RiftParts actions = rift_parts(item, block, rift_str(key));
	rift_reply_open(out, key, '[');
	for (size_t i = 0; i < actions.count; i++)
		rift_reply_text(out, NULL, rift_part_value(item, &actions.items[i]));
	rift_append_char(out, ']');
}

static void write_state(RiftBuffer *out, const RiftOutlined *item, const RiftPart *state)
{
	bool is_final = false;
	rift_parse_switch(rift_part_child_value(item, state, "final"), &is_final);
	rift_reply_open(out, NULL, '{');
	rift_reply_path(out, "path", state);
	rift_reply_text(out, "name", rift_part_identity(item, state));
	rift_reply_flag(out, "isFinal", is_final);
	write_actions(out, item, state, "enter");
	write_actions(out, item, state, "during");
	write_actions(out, item, state, "exit");
	rift_append_char(out, '}');
}

static void write_transition(RiftBuffer *out, const RiftOutlined *item, const RiftPart *transition,
                             const RiftTable *states)
{
	static const char *const texts[] = {"on", "after", "when", "to"};
	size_t target = rift_table_get(states, rift_part_child_value(item, transition, "to"));
	rift_reply_open(out, NULL, '{');
	rift_reply_path(out, "path", transition);
	if (rift_is_state(transition->parent))
		rift_reply_count(out, "source", transition->parent->index);
	if (target != RIFT_NONE)
		rift_reply_count(out, "target", target);
	for (size_t i = 0; i < RIFT_COUNT(texts); i++)
		rift_reply_text(out, texts[i], rift_part_child_value(item, transition, texts[i]));
	write_actions(out, item, transition, "do");
	rift_append_char(out, '}');
}

/* The last row is that of the transitions which hold in any state. */
static void write_rows(RiftBuffer *out, const RiftOutlined *item, RiftParts transitions, const RiftTable *states,
                       size_t state_count, bool starts_at_top)
{
	RiftSuccessors *next = RIFT_NEW(item->arena, RiftSuccessors, state_count + 1);
	for (size_t i = 0; i < transitions.count; i++)
	{
		const RiftPart *transition = &transitions.items[i];
		size_t source = rift_is_state(transition->parent) ? transition->parent->index : state_count;
		size_t target = rift_table_get(states, rift_part_child_value(item, transition, "to"));
		if (target == 0 && starts_at_top)
			RIFT_PUSH(item->arena, &next[0], source);
		else if (target != RIFT_NONE)
			RIFT_PUSH(item->arena, &next[source], target);
	}
	const size_t *rows = rift_rank_nodes(item->arena, next, state_count + 1);
	rift_reply_open(out, starts_at_top ? "rows" : "otherRows", '[');
	for (size_t i = 0; i <= state_count; i++)
		rift_reply_count(out, NULL, rows[i]);
	rift_append_char(out, ']');
}

void rift_graph_write(RiftBuffer *out, const RiftOutlined *item, const RiftPart *behaviour)
{
	RiftParts states = rift_parts(item, behaviour, STATE), transitions = all_transitions(item, behaviour);
	RiftTable indices = {0};
	rift_reply_open(out, "graph", '{');
	rift_reply_path(out, "path", behaviour);
	rift_reply_open(out, "states", '[');
	for (size_t i = 0; i < states.count; i++)
	{
		RiftStr name = rift_part_identity(item, &states.items[i]);
		if (name.size)
			rift_table_add(item->arena, &indices, name, i);
		write_state(out, item, &states.items[i]);
	}
	rift_append_char(out, ']');
	write_rows(out, item, transitions, &indices, states.count, true);
	write_rows(out, item, transitions, &indices, states.count, false);
	rift_reply_open(out, "transitions", '[');
	for (size_t i = 0; i < transitions.count; i++)
		write_transition(out, item, &transitions.items[i], &indices);
	rift_append(out, "]}");
}

/* The last first, so that removing one leaves the others in their places. */
static RiftParts transitions_to(const RiftOutlined *item, const RiftPart *behaviour, RiftStr name)
{
	RiftParts all = all_transitions(item, behaviour), leading = {0};
	for (size_t i = all.count; name.size && i--;)
		if (rift_str_equal(rift_part_child_value(item, &all.items[i], "to"), name))
			RIFT_PUSH(item->arena, &leading, all.items[i]);
	return leading;
}

const RiftPart *rift_state_rename(RiftItemChange *change, const RiftPart *state, RiftStr name)
{
	const RiftOutlined *item = &change->item;
	RiftStr old = rift_part_identity(item, state);
	state = state->inherited ? rift_list_take_over(change, state) : state;
	if (!state)
		return NULL;
	RiftParts leading = transitions_to(item, state->parent, old);
	for (size_t i = 0; i < leading.count; i++)
		rift_part_set(change, rift_part_at(item, &leading.items[i], RIFT_STR("to"), 0), name);
	rift_part_set(change, rift_part_at(item, state, RIFT_STR("name"), 0), name);
	return state;
}

void rift_state_remove(RiftItemChange *change, const RiftPart *state)
{
	RiftParts leading = transitions_to(&change->item, state->parent, rift_part_identity(&change->item, state));
	for (size_t i = 0; i < leading.count; i++)
		if (!rift_is_state(leading.items[i].parent) || leading.items[i].parent->index != state->index)
			rift_part_remove(change, &leading.items[i]);
	rift_part_remove(change, state);
}
