#include "riftmod/runtime.h"

#include <math.h>
#include <string.h>

#define SECONDS_IN_A_MINUTE 60

static RiftData match_field(const RiftMatch *match, const char *name)
{
	return rift_data_get(rift_data_get(match->definition, "Match"), name);
}

static RiftData find_named(RiftData list, const char *name)
{
	for (size_t i = 0; i < rift_data_count(list); i++)
		if (strcmp(rift_data_text(rift_data_get(rift_data_at(list, i), "name"), ""), name) == 0)
			return rift_data_at(list, i);
	return (RiftData){0};
}

static double chosen_value(const RiftMatch *match, const char *name, double otherwise)
{
	for (size_t i = match->choice_count; i-- > 0;)
		if (strcmp(match->choices[i].rule, name) == 0 && isfinite(match->choices[i].value))
			return match->choices[i].value;
	return otherwise;
}

static double within_bounds(const RiftMatchRule *rule, double value)
{
	double start = isfinite(rule->min) ? rule->min : 0;
	value = fmax(fmin(value, rule->max), rule->min);
	double stepped = rule->step > 0 ? start + round((value - start) / rule->step) * rule->step : value;
	/* A value that is on a step but for rounding stays as it was written. */
	if (!isfinite(stepped) || fabs(stepped - value) <= rule->step * 1e-9)
		return value;
	return stepped > rule->max ? stepped - rule->step : stepped;
}

bool rift_match_rule(const RiftMatch *match, const char *name, RiftMatchRule *rule)
{
	const char *preset_name = match->preset ? match->preset : rift_data_text(match_field(match, "preset"), "");
	RiftData data = find_named(match_field(match, "Rule"), name);
	RiftData preset = find_named(match_field(match, "Preset"), preset_name);
	if (rift_data_type(data) == RIFT_DATA_NONE || (preset_name[0] && rift_data_type(preset) == RIFT_DATA_NONE))
		return false;
	RiftData set = rift_data_get(rift_data_get(preset, "sets"), name);
	*rule = (RiftMatchRule){.min = rift_data_number(rift_data_get(data, "min"), -INFINITY),
	                        .max = rift_data_number(rift_data_get(data, "max"), INFINITY),
	                        .step = rift_data_number(rift_data_get(data, "step"), 0),
	                        .is_preset = rift_data_type(set) != RIFT_DATA_NONE};
	double own = chosen_value(match, name, rift_data_number(rift_data_get(data, "value"), 0));
	rule->value = within_bounds(rule, rift_data_number(set, own));
	return true;
}

static double value_of(const RiftMatch *match, const char *name, double otherwise)
{
	RiftMatchRule rule;
	return rift_match_rule(match, name, &rule) ? rule.value : otherwise;
}

bool rift_match_seat(const RiftMatch *match, uint32_t humans, uint32_t *bots)
{
	double free_places = fmin(value_of(match, "players", UINT32_MAX), UINT32_MAX) - humans;
	*bots = (uint32_t)fmax(fmin(value_of(match, "bots", 0), free_places), 0);
	return free_places >= 0;
}

bool rift_match_is_over(const RiftMatch *match, double most_kills, double seconds)
{
	double kill_limit = value_of(match, "kill_limit", 0), minutes = value_of(match, "minutes", 0);
	return (kill_limit > 0 && most_kills >= kill_limit) || (minutes > 0 && seconds >= minutes * SECONDS_IN_A_MINUTE);
}

const char *rift_match_map(const RiftMatch *match, uint64_t round)
{
	RiftData maps = match_field(match, "map");
	size_t count = rift_data_count(maps);
	return count ? rift_data_text(rift_data_at(maps, (size_t)(round % count)), NULL) : NULL;
}
