#include "servers/editor/trial_sheet.h"

#include "runtime/world/world.h"
#include "servers/editor/json.h"

typedef struct RiftTrialStat
{
	RiftStr name;
	double bare, fitted;
} TrialStat;

typedef struct RiftTrialSlot
{
	RiftStr name, owner, holds;
	RiftStrList accepts;
	RiftStr path;
	RiftItemId part;
} TrialSlot;

typedef struct UseStep
{
	const char *send, *at, *every, *until;
} UseStep;

typedef struct Use
{
	const char *name;
	UseStep steps[3];
} Use;

static RiftStr kept_name(const RiftTrialSheet *sheet, const RiftWorld *world, RiftName name)
{
	return rift_str_copy(sheet->arena, rift_str(text_of(world, name)));
}

static void add_stat(RiftTrialSheet *sheet, RiftWorld *world, RiftStr name)
{
	double number;
	for (size_t i = 0; i < sheet->stats.count; i++)
		if (rift_str_equal(sheet->stats.items[i].name, name))
			return;
	if (rift_item_get(world, sheet->item, name.data, &number))
		RIFT_PUSH(sheet->arena, &sheet->stats, (TrialStat){name, number, number});
}

/* The numbers that its components set, its own stats, and those that the runtime or its behaviour reads. */
static void list_stats(RiftTrialSheet *sheet, RiftWorld *world, const Kind *kind)
{
	for (size_t i = 0; i < rift_data_count(kind->data); i++)
	{
		RiftData component = rift_data_at(kind->data, i);
		for (size_t k = 0; k < rift_data_count(component); k++)
		{
			RiftData value = rift_data_at(component, k);
			if (strcmp(rift_data_name(component), "Stat") == 0)
				add_stat(sheet, world, rift_str(rift_data_text(rift_data_get(value, "name"), "")));
			else if (rift_data_type(value) == RIFT_DATA_NUMBER || rift_data_type(value) == RIFT_DATA_INTEGER)
				add_stat(sheet, world,
				         rift_format(sheet->arena, "%s.%s", rift_data_name(component), rift_data_name(value)));
		}
	}
	for (size_t i = 0; i < kind->stat_count; i++)
		add_stat(sheet, world, kept_name(sheet, world, kind->stat_names[i]));
}

/* An assembly lists each part after its host, whose slots are therefore known. */
static RiftStr slot_path(const RiftTrialSheet *sheet, const Thing *part, const char *name)
{
	for (size_t i = 0; i < sheet->slots.count; i++)
		if (same_item(sheet->slots.items[i].part, part->id))
			return rift_format(sheet->arena, "%s/%s", sheet->slots.items[i].path.data, name);
	return rift_str_copy(sheet->arena, rift_str(name));
}

static void add_slots(RiftTrialSheet *sheet, const RiftWorld *world, const Thing *part)
{
	for (size_t i = 0; i < part->kind->slots.count; i++)
	{
		const Slot *slot = &part->kind->slots.items[i];
		TrialSlot listed = {kept_name(sheet, world, slot->name), kept_name(sheet, world, part->kind->id),
		                    rift_str_copy(sheet->arena, rift_str(rift_item_id(world, part->slots[i]))),
		                    .path = slot_path(sheet, part, text_of(world, slot->name)), .part = part->slots[i]};
		for (size_t k = 0; k < slot->accepts.count; k++)
			RIFT_PUSH(sheet->arena, &listed.accepts, kept_name(sheet, world, slot->accepts.items[k]));
		RIFT_PUSH(sheet->arena, &sheet->slots, listed);
	}
}

static bool has_input(const RiftTrialSheet *sheet, const char *name)
{
	for (size_t i = 0; i < sheet->inputs.count; i++)
		if (rift_str_is(sheet->inputs.items[i], name))
			return true;
	return false;
}

static void add_input(RiftTrialSheet *sheet, const RiftWorld *world, RiftName event)
{
	for (size_t i = 0; i < RIFT_NOTICE_COUNT; i++)
		if (world->notice_names[i] == event)
			return;
	if (!has_input(sheet, text_of(world, event)))
		RIFT_PUSH(sheet->arena, &sheet->inputs, kept_name(sheet, world, event));
}

static void add_inputs(RiftTrialSheet *sheet, const RiftWorld *world, const Machine *machine)
{
	for (size_t i = 0; i < machine->counts.state_count; i++)
		for (const Transition *rule = machine->states[i].transitions; rule != machine->states[i].end; rule++)
			if (rule->event)
				add_input(sheet, world, rule->event);
}

static bool is_as_before(const RiftTrialSheet *sheet, const Assembly *assembly)
{
	bool is_same = sheet->parts.count == assembly->count;
	for (size_t i = 0; is_same && i < assembly->count; i++)
		is_same = same_item(sheet->parts.items[i], assembly->parts[i]->id);
	return is_same;
}

void rift_trial_sheet_update(RiftTrialSheet *sheet, RiftWorld *world)
{
	Thing *thing = thing_of(world, sheet->item);
	Assembly assembly;
	if (thing)
		rift_assembly_list(world, thing, &assembly);
	if (!thing || is_as_before(sheet, &assembly))
		return;
	sheet->parts.count = sheet->slots.count = sheet->inputs.count = 0;
	for (size_t i = 0; i < assembly.count; i++)
	{
		RIFT_PUSH(sheet->arena, &sheet->parts, assembly.parts[i]->id);
		add_slots(sheet, world, assembly.parts[i]);
		add_inputs(sheet, world, &assembly.parts[i]->kind->machine);
	}
	for (size_t i = 0; i < sheet->stats.count; i++)
		rift_item_get(world, sheet->item, sheet->stats.items[i].name.data, &sheet->stats.items[i].fitted);
}

void rift_trial_sheet_start(RiftTrialSheet *sheet, RiftWorld *world, RiftItemId item, RiftArena *arena)
{
	*sheet = (RiftTrialSheet){.arena = arena, .item = item};
	list_stats(sheet, world, thing_of(world, item)->kind);
	rift_trial_sheet_update(sheet, world);
}

static bool fits(RiftData definition, const TrialSlot *slot)
{
	RiftData tags = rift_data_get(rift_data_get(definition, "Attachment"), "tags");
	for (size_t i = 0; i < slot->accepts.count; i++)
		if (rift_data_has(tags, slot->accepts.items[i].data))
			return true;
	return false;
}

static void write_slot(RiftBuffer *out, const TrialSlot *slot, const RiftMods *mods, RiftArena *arena)
{
	RiftStrList fitting = {0};
	for (RiftData definition = {0}; rift_definition_next(mods, &definition, NULL);)
		if (fits(definition, slot))
			RIFT_PUSH(arena, &fitting, rift_str(rift_definition_id(definition)));
	rift_reply_open(out, NULL, '{');
	rift_reply_text(out, "name", slot->name);
	rift_reply_text(out, "path", slot->path);
	rift_reply_text(out, "owner", slot->owner);
	rift_reply_text(out, "holds", slot->holds);
	rift_reply_texts(out, "accepts", slot->accepts);
	rift_reply_texts(out, "fits", fitting);
	rift_append_char(out, '}');
}

/* An item with no trigger gets its first input in that one's place. Steps that it does not wait for are left out. */
static void write_use(RiftBuffer *out, const RiftTrialSheet *sheet, const Use *use)
{
	const char *trigger = has_input(sheet, "trigger") || !sheet->inputs.count ? "trigger" : sheet->inputs.items[0].data;
	rift_reply_open(out, NULL, '{');
	rift_reply_text(out, "name", rift_str(use->name));
	rift_reply_open(out, "steps", '[');
	for (const UseStep *step = use->steps; step < use->steps + RIFT_COUNT(use->steps) && step->send; step++)
	{
		const char *send = step == use->steps ? trigger : step->send;
		if (!has_input(sheet, send))
			continue;
		rift_reply_open(out, NULL, '{');
		rift_reply_text(out, "at", rift_str(step->at));
		rift_reply_text(out, "every", rift_str(step->every));
		rift_reply_text(out, "until", rift_str(step->until));
		rift_reply_text(out, "send", rift_str(send));
		rift_append_char(out, '}');
	}
	rift_append(out, "]}");
}

static void write_uses(RiftBuffer *out, const RiftTrialSheet *sheet)
{
	static const Use uses[] = {
	    {"Hold", {{"trigger", "0.2", "", ""}, {"release", "2.2", "", ""}, {"reload", "2.8", "", ""}}},
	    {"Tap", {{"trigger", "0.2", "0.35", "2.5"}, {"release", "0.3", "0.35", "2.5"}, {"reload", "2.8", "", ""}}},
	    {"Once", {{"trigger", "0.2", "", ""}, {"release", "0.3", "", ""}}}};
	rift_reply_open(out, "uses", '[');
	for (size_t i = has_input(sheet, "release") ? 0 : 1; i < RIFT_COUNT(uses); i++)
		write_use(out, sheet, &uses[i]);
	rift_append_char(out, ']');
}

void rift_trial_sheet_write(const RiftTrialSheet *sheet, const RiftMods *mods, RiftBuffer *out)
{
	rift_reply_open(out, "stats", '[');
	for (size_t i = 0; i < sheet->stats.count; i++)
	{
		rift_reply_open(out, NULL, '{');
		rift_reply_text(out, "name", sheet->stats.items[i].name);
		rift_reply_number(out, "bare", sheet->stats.items[i].bare);
		rift_reply_number(out, "fitted", sheet->stats.items[i].fitted);
		rift_append_char(out, '}');
	}
	rift_append(out, "],\"slots\":[");
	for (size_t i = 0; i < sheet->slots.count; i++)
		write_slot(out, &sheet->slots.items[i], mods, sheet->arena);
	rift_append_char(out, ']');
	rift_reply_texts(out, "inputs", sheet->inputs);
	write_uses(out, sheet);
}
