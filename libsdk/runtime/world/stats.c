#include "runtime/world/world.h"

/* Sums and products round by their order, so the terms are sorted: then it cannot matter which part is where. */
typedef struct Terms
{
	double items[RIFT_MAX_PARTS];
	size_t count;
} Terms;

static void add_term(Terms *terms, double term)
{
	size_t at = terms->count++;
	for (; at > 0 && terms->items[at - 1] > term; at--)
		terms->items[at] = terms->items[at - 1];
	terms->items[at] = term;
}

static double sum_of(const Terms *terms)
{
	double sum = 0;
	for (size_t i = 0; i < terms->count; i++)
		sum += terms->items[i];
	return sum;
}

static double product_of(const Terms *terms)
{
	double product = 1;
	for (size_t i = 0; i < terms->count; i++)
		product = tame(product * terms->items[i]);
	return product;
}

static const Modifier *modifier_of(const Kind *kind, RiftName stat)
{
	for (size_t i = 0; i < kind->modifiers.count; i++)
		if (kind->modifiers.items[i].stat == stat)
			return &kind->modifiers.items[i];
	return NULL;
}

/* By the stat's name and not its place, so that a roll stays as it is when the mod gains another. */
static double rolled(const RiftWorld *world, const Thing *thing, RiftName stat, double base)
{
	for (size_t i = 0; i < thing->kind->rolls.count; i++)
	{
		const Roll *roll = &thing->kind->rolls.items[i];
		if (roll->stat != stat)
			continue;
		uint64_t seed = thing->luck + rift_name_hash(text_of(world, stat));
		return base * (roll->min + (roll->max - roll->min) * draw_fraction(&seed));
	}
	return base;
}

static double modified(const Assembly *assembly, RiftName stat, double base)
{
	Terms adds, percents, factors;
	adds.count = percents.count = factors.count = 0;
	bool is_set = false;
	for (size_t i = 1; i < assembly->count; i++)
	{
		const Modifier *modifier = modifier_of(assembly->parts[i]->kind, stat);
		if (!modifier)
			continue;
		if (modifier->sets && (!is_set || modifier->set > base))
			base = modifier->set;
		is_set |= modifier->sets;
		add_term(&adds, modifier->add);
		add_term(&percents, modifier->percent);
		add_term(&factors, modifier->multiply);
	}
	double number = base + sum_of(&adds);
	number += number * clamp(sum_of(&percents), -100, ENDLESS) / 100;
	return rift_stat_bound(assembly->parts[0]->kind, stat, number * product_of(&factors));
}

static RiftName modified_word(const RiftWorld *world, const Assembly *assembly, const char *field, RiftName base)
{
	RiftName stat = rift_names_find(&world->names, field), word = 0;
	for (size_t i = 1; stat && i < assembly->count; i++)
	{
		const Modifier *modifier = modifier_of(assembly->parts[i]->kind, stat);
		if (modifier && modifier->word && (!word || strcmp(text_of(world, modifier->word), text_of(world, word)) < 0))
			word = modifier->word;
	}
	return word ? word : base;
}

void rift_stats_refresh(RiftWorld *world, Thing *thing)
{
	const Kind *kind = thing->kind;
	if (kind->slots.count == 0 && kind->rolls.count == 0)
		return;
	Assembly assembly;
	rift_assembly_list(world, thing, &assembly);
	for (size_t i = 0; i < kind->stat_count; i++)
		thing->stats[i] =
		    modified(&assembly, kind->stat_names[i], rolled(world, thing, kind->stat_names[i], kind->stats[i]));
	thing->damage_type = modified_word(world, &assembly, RIFT_SHOT_TYPE, kind->damage_type);
	thing->blast_type = modified_word(world, &assembly, RIFT_BLAST_TYPE, kind->blast_type);
	wake(world, thing);
}

bool rift_stat_read(const RiftWorld *world, Thing *thing, const char *name, double *number)
{
	RiftName stat = rift_names_find(&world->names, name);
	bool is_defined = rift_kind_number(thing->kind, name, number);
	for (size_t i = 0; (is_defined || !thing->kind->id) && i < thing->kind->stat_count; i++)
		if (thing->kind->stat_names[i] == stat)
		{
			*number = thing->stats[i];
			return true;
		}
	if (is_defined && stat)
	{
		Assembly assembly;
		rift_assembly_list(world, thing, &assembly);
		*number = modified(&assembly, stat, rolled(world, thing, stat, *number));
	}
	return is_defined;
}

static double factor_of(const Kind *kind, RiftName type)
{
	for (size_t i = 0; i < kind->factors.count; i++)
		if (kind->factors.items[i].type == type)
			return kind->factors.items[i].factor;
	return kind->default_factor;
}

double rift_resistance(const RiftWorld *world, Thing *thing, RiftName type)
{
	Assembly assembly;
	rift_assembly_list(world, thing, &assembly);
	Terms factors;
	factors.count = 0;
	for (size_t i = 0; i < assembly.count; i++)
		add_term(&factors, factor_of(assembly.parts[i]->kind, type));
	return product_of(&factors);
}
