#include "base/buffer.h"
#include "items/rules/recipes.h"
#include "items/rules/rules.h"
#include "items/rules/simplex.h"

#define LARGEST_TABLE 16000000
#define MOST_LOOPS_IN_A_WEB 8
#define MOST_NAMES 6
/* Of all that flows through a good: what rounding may lose, and the least gain that is believed. */
#define ROUNDING 1e-9
#define LEAST_GAIN 1e-7

typedef struct Flow
{
	/* How many of the recipes that are left make it and use it up. */
	size_t maker_count, user_count;
	/* Its row in the table of the web in hand, from 1. */
	size_t row;
	double given, taken;
} Flow;

typedef struct Search
{
	const RiftRecipes *recipes;
	Flow *flows;
	/* For each recipe: it cannot be part of a loop, or has been gathered into a web. */
	bool *is_out;
	RiftIndices leaving;
	RiftArena *arena;
	RiftTask *task;
} Search;

#define EACH_PORTION(portion, portions) \
	for (const RiftPortion *(portion) = (portions).items; \
	     (portion) && (portion) < (portions).items + (portions).count; (portion)++)

static bool can_loop(const Search *search, const RiftRecipe *recipe)
{
	bool feeds_another = false;
	EACH_PORTION (input, recipe->inputs)
		if (input->count > 0 && search->flows[input->good].maker_count == 0)
			return false;
	EACH_PORTION (output, recipe->outputs)
		feeds_another |= search->flows[output->good].user_count > 0;
	return feeds_another;
}

static void take_out(Search *search, size_t recipe)
{
	if (!search->is_out[recipe])
		RIFT_PUSH(search->arena, &search->leaving, recipe);
	search->is_out[recipe] = true;
}

static void take_out_those_that_cannot_loop(Search *search, const RiftIndices *recipes)
{
	for (size_t i = 0; i < recipes->count; i++)
		if (!search->is_out[recipes->items[i]] && !can_loop(search, &search->recipes->recipes.items[recipes->items[i]]))
			take_out(search, recipes->items[i]);
}

/* Takes out, until none is left, each recipe with an ingredient that no other makes or with no output that one uses. */
static void peel(Search *search)
{
	const RiftGood *goods = search->recipes->goods.items;
	while (search->leaving.count)
	{
		const RiftRecipe *recipe = &search->recipes->recipes.items[search->leaving.items[--search->leaving.count]];
		EACH_PORTION (output, recipe->outputs)
			if (--search->flows[output->good].maker_count == 0)
				take_out_those_that_cannot_loop(search, &goods[output->good].users);
		EACH_PORTION (input, recipe->inputs)
			if (input->count > 0 && --search->flows[input->good].user_count == 0)
				take_out_those_that_cannot_loop(search, &goods[input->good].makers);
	}
}

/* Recipes that are joined by the goods that they use up, and the number of those goods. */
typedef struct Web
{
	RiftIndices recipes;
	size_t row_count;
} Web;

static void join(Search *search, Web *web, const RiftIndices *recipes)
{
	for (size_t i = 0; i < recipes->count; i++)
		if (!search->is_out[recipes->items[i]])
		{
			search->is_out[recipes->items[i]] = true;
			RIFT_PUSH(search->arena, &web->recipes, recipes->items[i]);
		}
}

static void join_through(Search *search, Web *web, RiftPortions portions)
{
	EACH_PORTION (portion, portions)
	{
		Flow *flow = &search->flows[portion->good];
		if (portion->count == 0 || flow->row || flow->user_count == 0)
			continue;
		flow->row = ++web->row_count;
		join(search, web, &search->recipes->goods.items[portion->good].makers);
		join(search, web, &search->recipes->goods.items[portion->good].users);
	}
}

static Web gather_web(Search *search, size_t first)
{
	Web web = {0};
	join(search, &web, &(RiftIndices){&first, 1, 1});
	for (size_t i = 0; i < web.recipes.count; i++)
	{
		join_through(search, &web, search->recipes->recipes.items[web.recipes.items[i]].inputs);
		join_through(search, &web, search->recipes->recipes.items[web.recipes.items[i]].outputs);
	}
	return web;
}

static const RiftRecipe *recipe_in(const Search *search, const Web *web, size_t column)
{
	return &search->recipes->recipes.items[web->recipes.items[column]];
}

static void fill_column(const Search *search, const Web *web, double *column, RiftPortions portions, double sign)
{
	EACH_PORTION (portion, portions)
	{
		if (portion->count > 0 && search->flows[portion->good].row)
			column[(search->flows[portion->good].row - 1) * web->recipes.count] += sign * portion->count;
		column[web->row_count * web->recipes.count] += sign * portion->count;
	}
}

static void add_flows(Search *search, const Web *web, const double *runs, double kept)
{
	for (size_t i = 0; i < web->recipes.count; i++)
	{
		EACH_PORTION (input, recipe_in(search, web, i)->inputs)
			search->flows[input->good].taken = kept * (search->flows[input->good].taken + runs[i] * input->count);
		EACH_PORTION (output, recipe_in(search, web, i)->outputs)
			search->flows[output->good].given = kept * (search->flows[output->good].given + runs[i] * output->count);
	}
}

/* Plays the mix with the recipes' own numbers, so that rounding cannot raise a false alarm. RIFT_NONE if it fails. */
static size_t gained_good(Search *search, const Web *web, const double *runs)
{
	size_t gained = RIFT_NONE;
	bool is_short = false;
	add_flows(search, web, runs, 1);
	for (size_t i = 0; i < web->recipes.count; i++)
	{
		EACH_PORTION (input, recipe_in(search, web, i)->inputs)
			is_short |= search->flows[input->good].given < search->flows[input->good].taken * (1 - ROUNDING);
		EACH_PORTION (output, recipe_in(search, web, i)->outputs)
			if (search->flows[output->good].given > search->flows[output->good].taken * (1 + LEAST_GAIN))
				gained = output->good;
	}
	add_flows(search, web, runs, 0);
	return is_short ? RIFT_NONE : gained;
}

/* Returns the column of the recipe at which it is reported: one of the project's own, if there is any. */
static size_t report_loop(Search *search, const Web *web, const double *runs, size_t gained)
{
	RiftBuffer names = {.arena = search->arena};
	size_t count = 0, blamed = RIFT_NONE;
	for (size_t i = 0; i < web->recipes.count; i++)
	{
		if (runs[i] == 0)
			continue;
		if (blamed == RIFT_NONE || rift_is_own(search->recipes->catalogue, recipe_in(search, web, i)->node))
			blamed = i;
		if (count++ < MOST_NAMES)
			rift_append_format(&names, "%s`%.*s`", count > 1 ? ", " : "",
			                   RIFT_STR_ARG(recipe_in(search, web, i)->owner->id));
	}
	if (count > MOST_NAMES)
		rift_append_format(&names, " and %zu more", count - MOST_NAMES);
	RiftDiagnostic *diagnostic =
	    rift_report(search->task, RIFT_DIAG_FREE_MATTER, rift_merged_key_place(recipe_in(search, web, blamed)->node),
	                "crafting %s again and again makes `%.*s` out of nothing", rift_buffer_text(&names).data,
	                RIFT_STR_ARG(search->recipes->goods.items[gained].id));
	rift_help(search->task, diagnostic, "if that is meant, as with a crop, give the recipe `gains true`");
	return blamed;
}

/* Reports one loop and takes a recipe of it out of the web. False if there is none. */
static bool break_loop(Search *search, Web *web)
{
	RiftArena scratch = {0};
	size_t columns = web->recipes.count, gained = RIFT_NONE;
	double *table = RIFT_NEW(&scratch, double, (web->row_count + 1) * columns),
	       *runs = RIFT_NEW(&scratch, double, columns);
	for (size_t i = 0; i < columns; i++)
	{
		fill_column(search, web, table + i, recipe_in(search, web, i)->inputs, 1);
		fill_column(search, web, table + i, recipe_in(search, web, i)->outputs, -1);
	}
	if (rift_find_endless_gain(&scratch, table, web->row_count, columns, runs))
		gained = gained_good(search, web, runs);
	if (gained != RIFT_NONE)
	{
		size_t blamed = report_loop(search, web, runs, gained);
		web->recipes.items[blamed] = web->recipes.items[--web->recipes.count];
	}
	rift_arena_free(&scratch);
	return gained != RIFT_NONE;
}

static void search_web(Search *search, Web web)
{
	if ((uint64_t)web.row_count * web.recipes.count <= LARGEST_TABLE)
	{
		for (size_t i = 0; i < MOST_LOOPS_IN_A_WEB && break_loop(search, &web); i++)
			continue;
		return;
	}
	RiftDiagnostic *diagnostic =
	    rift_report(search->task, RIFT_DIAG_FREE_MATTER, rift_merged_key_place(recipe_in(search, &web, 0)->node),
	                "%zu recipes feed each other here, which is too many to search for loops", web.recipes.count);
	rift_set_severity(search->task, diagnostic, RIFT_NOTE);
}

static bool uses_anything_up(const RiftRecipe *recipe)
{
	EACH_PORTION (input, recipe->inputs)
		if (input->count > 0)
			return true;
	return false;
}

static void count_flows(Search *search, size_t index)
{
	const RiftRecipe *recipe = &search->recipes->recipes.items[index];
	bool gains = rift_merged_number(recipe->node, "gains", 0) != 0;
	EACH_PORTION (input, recipe->inputs)
		search->flows[input->good].user_count += input->count > 0;
	EACH_PORTION (output, recipe->outputs)
		search->flows[output->good].maker_count++;
	if (!gains && !uses_anything_up(recipe) && !recipe->owner->is_incomplete)
		rift_help(search->task,
		          rift_report(search->task, RIFT_DIAG_FREE_MATTER, rift_merged_key_place(recipe->node),
		                      "this recipe has no Ingredient"),
		          "if that is meant, as with a well, give it `gains true`");
	if (gains || !uses_anything_up(recipe) || recipe->owner->is_incomplete)
		take_out(search, index);
}

void rift_check_matter(const RiftRecipes *recipes, RiftTask *task)
{
	Search search = {.recipes = recipes,
	                 .flows = RIFT_NEW(&task->arena, Flow, recipes->goods.count),
	                 .is_out = RIFT_NEW(&task->arena, bool, recipes->recipes.count),
	                 .arena = &task->arena,
	                 .task = task};
	for (size_t i = 0; i < recipes->recipes.count; i++)
		count_flows(&search, i);
	for (size_t i = 0; i < recipes->recipes.count; i++)
		if (!can_loop(&search, &recipes->recipes.items[i]))
			take_out(&search, i);
	peel(&search);
	for (size_t i = 0; i < recipes->recipes.count; i++)
		if (!search.is_out[i])
			search_web(&search, gather_web(&search, i));
}
