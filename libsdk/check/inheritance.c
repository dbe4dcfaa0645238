/* Cycles, and required fields that no base supplies. Chains may be of any length, so nothing here recurses. */
#include "base/buffer.h"
#include "check/rules.h"

enum
{
	MOST_LISTED = 8,
	ENTRIES_PER_JOB = 4096
};

typedef enum Visit
{
	UNVISITED,
	ON_PATH,
	VISITED
} Visit;

/* One for each entry of the index. */
typedef struct Kin
{
	Visit visit;
	size_t depth;
	size_t base_count, first_base, first_heir, next_sibling;
} Kin;

typedef struct Step
{
	size_t entry;
	/* The next base to look at, or the next heir. */
	size_t next;
	/* The sizes of the stacks before this definition, and how many lacks were settled by it and its bases. */
	size_t given_count, lack_count, settled_count;
} Step;

/* How often a required field is given, and lacked, along the chain being walked. */
typedef struct Tally
{
	size_t given, lacked;
} Tally;

typedef struct Lack
{
	const RiftRequirement *requirement;
	size_t entry, tally;
} Lack;

typedef struct Family
{
	RiftCheck *check;
	const RiftIndexEntry *entries;
	Kin *kin;
	RiftArena scratch;
	RIFT_ARRAY(Step) path;
	RiftTable tally_indices;
	RIFT_ARRAY(Tally) tallies;
	RIFT_ARRAY(size_t) given;
	RIFT_ARRAY(Lack) lacks;
} Family;

static void report_cycle(Family *family, size_t start, const RiftUse *base)
{
	const RiftIndexEntry *last = &family->entries[family->path.items[family->path.count - 1].entry];
	RiftStr name = last->definition->name;
	RiftBuffer ring = {.arena = &family->scratch};
	for (size_t i = start; i + 1 < family->path.count && i < start + MOST_LISTED; i++)
		rift_append_format(&ring, "%.*s -> ",
		                   RIFT_STR_ARG(family->entries[family->path.items[i].entry].definition->name));
	if (family->path.count - start > MOST_LISTED + 1)
		rift_append_format(&ring, "%zu more -> ", family->path.count - start - MOST_LISTED - 1);
	RiftDiagnostic *cycle = rift_check_report(family->check, last->file, base->span, RIFT_DIAG_INHERITANCE_CYCLE,
	                                          "`%.*s` inherits from itself", RIFT_STR_ARG(name));
	rift_help(family->check->task, cycle, "%.*s -> %s%.*s", RIFT_STR_ARG(name), rift_buffer_text(&ring).data,
	          RIFT_STR_ARG(name));
}

static void enter_for_cycles(Family *family, size_t entry)
{
	family->kin[entry].visit = ON_PATH;
	family->kin[entry].depth = family->path.count;
	RIFT_PUSH(&family->scratch, &family->path, (Step){.entry = entry});
}

static const RiftUse *base_of(const RiftIndexEntry *entry, size_t number)
{
	return &entry->summary->bases.items[entry->definition->first_base + number];
}

static size_t find_base(const Family *family, const RiftUse *base)
{
	const RiftIndexEntry *found = rift_index_find(&family->check->index, base->kind, base->name);
	return found ? (size_t)(found - family->entries) : RIFT_NONE;
}

/* Finding the bases is most of the work, and the only part that threads can share. */
static void start_kin(void *context, size_t job, size_t worker)
{
	(void)worker;
	Family *family = context;
	for (size_t i = job * ENTRIES_PER_JOB;
	     i < RIFT_MIN((job + 1) * ENTRIES_PER_JOB, family->check->index.entries.count); i++)
	{
		const RiftIndexEntry *entry = &family->entries[i];
		size_t count = entry->definition->base_count;
		family->kin[i] = (Kin){.base_count = count,
		                       .first_base = count ? find_base(family, base_of(entry, 0)) : RIFT_NONE,
		                       .first_heir = RIFT_NONE,
		                       .next_sibling = RIFT_NONE};
	}
}

static void follow_bases(Family *family, size_t start)
{
	for (enter_for_cycles(family, start); family->path.count;)
	{
		Step *step = &family->path.items[family->path.count - 1];
		const RiftIndexEntry *entry = &family->entries[step->entry];
		Kin *kin = &family->kin[step->entry];
		if (step->next == kin->base_count)
		{
			kin->visit = VISITED;
			family->path.count--;
			continue;
		}
		size_t number = step->next++;
		size_t index = number == 0 ? kin->first_base : find_base(family, base_of(entry, number));
		if (index == RIFT_NONE)
			continue;
		if (family->kin[index].visit == ON_PATH)
			report_cycle(family, family->kin[index].depth, base_of(entry, number));
		else if (family->kin[index].visit == UNVISITED)
			enter_for_cycles(family, index);
	}
}

static size_t tally_of(Family *family, const RiftRequirement *requirement)
{
	RiftStr key = {(const char *)&requirement->path, sizeof requirement->path};
	size_t index = rift_table_add(&family->scratch, &family->tally_indices, key, family->tallies.count);
	if (index == family->tallies.count)
		RIFT_PUSH(&family->scratch, &family->tallies, (Tally){0});
	return index;
}

static void give(Family *family, size_t tally)
{
	family->tallies.items[tally].given++;
	RIFT_PUSH(&family->scratch, &family->given, tally);
}

static void report_lack(Family *family, const RiftIndexEntry *entry, const Lack *lack)
{
	const RiftRequirement *requirement = lack->requirement;
	const RiftIndexEntry *origin = &family->entries[lack->entry];
	RiftDiagnostic *missing = rift_check_report(
	    family->check, entry->file, origin == entry ? requirement->span : entry->definition->span,
	    RIFT_DIAG_MISSING_FIELD, "%.*s in `%.*s` needs `%.*s`", RIFT_STR_ARG(requirement->block->name),
	    RIFT_STR_ARG(entry->definition->name), RIFT_STR_ARG(requirement->field->name));
	if (origin != entry)
		rift_help(family->check->task, missing, "its base `%.*s` leaves that open",
		          RIFT_STR_ARG(origin->definition->name));
	else if (requirement->field->doc.size)
		rift_help(family->check->task, missing, "%.*s", RIFT_STR_ARG(requirement->field->doc));
}

static void enter_for_requirements(Family *family, size_t index, size_t settled_count)
{
	const RiftIndexEntry *entry = &family->entries[index];
	Step step = {index, family->kin[index].first_heir, family->given.count, family->lacks.count, settled_count};
	for (size_t i = 0; i < entry->definition->requirement_count; i++)
	{
		const RiftRequirement *requirement =
		    &entry->summary->requirements.items[entry->definition->first_requirement + i];
		size_t tally = tally_of(family, requirement);
		if (requirement->is_given)
			give(family, tally);
		else if (!family->tallies.items[tally].given && !family->tallies.items[tally].lacked)
		{
			family->tallies.items[tally].lacked++;
			RIFT_PUSH(&family->scratch, &family->lacks, (Lack){requirement, index, tally});
		}
	}
	/* A lack is reported once, at the first definition that is not abstract, and is then taken as mended. */
	for (; !entry->definition->is_abstract && step.settled_count < family->lacks.count; step.settled_count++)
		if (!family->tallies.items[family->lacks.items[step.settled_count].tally].given)
			report_lack(family, entry, &family->lacks.items[step.settled_count]);
	RIFT_PUSH(&family->scratch, &family->path, step);
}

static void leave(Family *family)
{
	const Step *step = &family->path.items[--family->path.count];
	while (family->given.count > step->given_count)
		family->tallies.items[family->given.items[--family->given.count]].given--;
	while (family->lacks.count > step->lack_count)
		family->tallies.items[family->lacks.items[--family->lacks.count].tally].lacked--;
}

static void follow_heirs(Family *family, size_t founder)
{
	for (enter_for_requirements(family, founder, 0); family->path.count;)
	{
		Step *step = &family->path.items[family->path.count - 1];
		size_t heir = step->next;
		if (heir == RIFT_NONE)
			leave(family);
		else
		{
			step->next = family->kin[heir].next_sibling;
			enter_for_requirements(family, heir, step->settled_count);
		}
	}
}

/* What has several bases, or one that is not among these files, is never reached, and so is not judged. */
static void check_requirements(Family *family, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (family->kin[i].base_count == 1 && family->kin[i].first_base != RIFT_NONE)
		{
			Kin *base = &family->kin[family->kin[i].first_base];
			family->kin[i].next_sibling = base->first_heir;
			base->first_heir = i;
		}
	for (size_t i = 0; i < count; i++)
		if (!family->kin[i].base_count && family->entries[i].file != RIFT_NONE)
			follow_heirs(family, i);
}

void rift_check_inheritance(RiftCheck *check)
{
	size_t count = check->index.entries.count;
	Family family = {.check = check, .entries = check->index.entries.items};
	family.kin = RIFT_NEW_RAW(&family.scratch, Kin, count);
	rift_parallel_for(check->task->jobs, count / ENTRIES_PER_JOB + 1, start_kin, &family);
	for (size_t i = 0; i < count; i++)
		if (family.kin[i].visit == UNVISITED)
			follow_bases(&family, i);
	check_requirements(&family, count);
	rift_arena_free(&family.scratch);
}
