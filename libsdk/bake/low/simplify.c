#include "bake/low/simplify.h"

#include "bake/low/caps.h"
#include "bake/low/collapse.h"
#include "bake/low/dress.h"
#include "bake/low/models.h"
#include "bake/low/proof.h"
#include "bake/low/prune.h"
#include "bake/low/thin.h"

/* In square metres of outline for each merge: a corner as tall as a player may sink by a few millimetres. */
#define FAIR_PRICE 0.0022
#define DEAR_PRICE 0.048
/* The share of a mesh's triangles that its shape aims for, before decals. */
#define FACE_SHARE 0.16
/* A mesh has triangles to spare if it comes down to the first share, or thinning alone brings it to the second. */
#define SPARE_SHARE 0.125
#define THINNED_SHARE 0.75

/* The first attempts may iron details flat. Each later one divides the prices by the tightening. */
#define MOST_ATTEMPTS 7
#define BOLD_ATTEMPTS 3
#define TIGHTENING 4
/* A box has 12, and nothing to give. */
#define FEWEST_TRIANGLES 13
#define LARGEST_SIZE 1e7
/* So many triangles are thinned in the time that the other stages take for one. */
#define THINNING_SPEED 20

typedef struct Work
{
	RiftSurface surface;
	/* The surface's faces and those that thinning took, which shares are reckoned from. */
	size_t full_count;
	RiftLook look;
	RiftDetails details;
	/* For each vertex: by the outline alone, and with its looks. */
	RiftPrice *outline, *prices;
	size_t jobs;
	RiftArena *arena;
} Work;

static bool is_in_reach(const RiftMesh *mesh, RiftVec3 scale)
{
	return rift_vec3_dot(rift_bounds_size(mesh->bounds), scale) < LARGEST_SIZE;
}

static void price_looks(Work *work)
{
	size_t count = work->surface.vertex_count;
	work->prices = RIFT_NEW_RAW(work->arena, RiftPrice, count);
	for (size_t i = 0; i < count; i++)
		work->prices[i] = rift_price_copy(&work->outline[i], work->arena);
	rift_price_look(&work->surface, &work->look, &work->details, work->prices, work->arena);
}

/* Of a shape that does not hold, or saves nothing, only the count of faces outlasts the call. */
static RiftVerdict try_shape(const Work *work, RiftAllowance allowance, bool prunes, RiftShape *shape)
{
	RiftArena trial = {0};
	*shape = rift_collapse(&work->surface, work->prices, allowance, &trial);
	if (prunes)
		rift_prune(shape, &work->surface, work->prices, work->details.is_relief, &trial);
	bool saves = shape->face_count < work->surface.mesh->triangle_count;
	RiftVerdict verdict = saves ? rift_judge_shape(shape, &work->surface, &trial) : RIFT_SHAPE_LEAKS;
	if (verdict == RIFT_SHAPE_HOLDS)
		rift_arena_adopt(work->arena, &trial);
	rift_arena_free(&trial);
	return verdict;
}

/* After each failed proof, something more is given up: a loose outline, then triangles, then the decals too. */
static bool find_shape(Work *work, double thrift, RiftShape *shape)
{
	RiftSurface *surface = &work->surface;
	work->outline = RIFT_NEW(work->arena, RiftPrice, surface->vertex_count);
	rift_price_outline(surface, work->full_count, work->jobs, work->outline, work->arena);
	RiftAllowance allowance = {thrift * FAIR_PRICE, DEAR_PRICE, 1, (size_t)(FACE_SHARE * (double)work->full_count)};
	for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++)
	{
		bool gives_up_details = attempt == BOLD_ATTEMPTS && work->details.list.count > 0;
		if (gives_up_details)
			work->details = rift_no_details(surface, work->arena);
		if (attempt == 0 || gives_up_details)
			price_looks(work);
		RiftVerdict verdict = try_shape(work, allowance, attempt <= BOLD_ATTEMPTS, shape);
		if (verdict == RIFT_SHAPE_HOLDS || shape->face_count >= surface->mesh->triangle_count)
			return verdict == RIFT_SHAPE_HOLDS;
		if (verdict == RIFT_SHAPE_LEAKS && attempt == 0)
			allowance.strictness = TIGHTENING;
		else if (verdict == RIFT_SHAPE_BULGES || attempt + 1 != BOLD_ATTEMPTS || work->details.list.count == 0)
			allowance = (RiftAllowance){allowance.fair / TIGHTENING, allowance.dear / TIGHTENING, allowance.strictness,
			                            allowance.face_goal};
	}
	return false;
}

/* Changes nothing if it fails. */
static bool hold_at_every_height(Work *work, RiftShape *shape)
{
	Work strict = *work;
	RiftShape found;
	strict.surface.is_all_at_eye_level = true;
	if (!find_shape(&strict, 1, &found))
		return false;
	*work = strict;
	*shape = found;
	return true;
}

/* Players also stand on roofs and behind stacked planks, so triangles to spare are spent on those heights too. */
static bool find_best_shape(Work *work, double thrift, RiftShape *shape)
{
	size_t count = work->full_count;
	if (thrift > 1 || rift_surface_is_ground(&work->surface))
		return find_shape(work, thrift, shape);
	bool is_tall = !rift_surface_is_player_sized(&work->surface);
	if (count >= RIFT_RICH_FACE_COUNT)
		return hold_at_every_height(work, shape);
	if (is_tall && (double)work->surface.face_count <= THINNED_SHARE * (double)count &&
	    hold_at_every_height(work, shape))
		return true;
	if (!find_shape(work, 1, shape))
		return false;
	if (is_tall && (double)shape->face_count <= SPARE_SHARE * (double)count)
		hold_at_every_height(work, shape);
	return true;
}

/* A pattern hangs on every vertex, so it is made from the whole mesh. A small family may be quicker one by one. */
static bool is_pattern_quicker(const RiftMesh *mesh, const RiftMesh *thinned, size_t kin_count)
{
	uint64_t work_alone = thinned->triangle_count + mesh->triangle_count / THINNING_SPEED;
	return kin_count > 0 && (kin_count + 1) * work_alone > mesh->triangle_count;
}

const RiftMesh *rift_simplify(const RiftMesh *mesh, const RiftSimplifyOptions *options, const RiftPattern **pattern,
                              RiftArena *arena, RiftArena *scratch)
{
	if (mesh->triangle_count < FEWEST_TRIANGLES || !is_in_reach(mesh, options->stance.scale))
		return mesh;
	const RiftColours *colours = options->colours;
	size_t full_count = (size_t)mesh->triangle_count;
	const RiftMesh *thinned = rift_thin(mesh, options->stance.scale, options->jobs, arena);
	bool has_pattern = is_pattern_quicker(mesh, thinned, options->kin_count);
	mesh = has_pattern ? mesh : thinned;
	Work work = {.surface = rift_surface_make(colours->scene, mesh, options->stance, scratch),
	             .jobs = options->jobs,
	             .arena = scratch};
	RiftSurface *surface = &work.surface;
	rift_cap_plugged_holes(surface, scratch);
	work.full_count = surface->face_count + full_count - (size_t)mesh->triangle_count;
	work.look = rift_look_make(surface, colours, scratch);
	work.details = rift_find_details(surface, &work.look, scratch);
	RiftShape shape;
	if (!find_best_shape(&work, options->thrift, &shape))
		return mesh;

	const uint32_t *models = rift_shape_models(&shape, surface, &work.look, work.details.is_relief, scratch);
	RiftDecals decals = rift_place_decals(&shape, surface, &work.look, models, &work.details, scratch);
	RiftMesh *low = RIFT_NEW_RAW(arena, RiftMesh, 1);
	*low = rift_dress(&shape, surface, &work.look, models, &decals, arena, scratch);
	if (low->part_count == 0)
		return mesh;
	if (has_pattern)
		*pattern = rift_pattern_make(low, &shape, &decals, surface, work.outline, arena, scratch);
	return low;
}
