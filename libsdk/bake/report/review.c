#include "bake/report/review.h"

#include "bake/names.h"
#include "bake/report/page.h"
#include "bake/report/terrain.h"

#include <inttypes.h>

RiftReview rift_review_bake(const RiftBake *bake, const RiftReviewOptions *options, RiftTask *task)
{
	RiftReview review = {.summary = rift_summarize(bake, (uint32_t)options->budgets.view_radius, &task->arena),
	                     .is_audited = options->is_audited || options->makes_report};
	rift_check_budgets(&review.summary, &options->budgets, task);
	if (!review.is_audited)
		return review;

	RiftArena arena = {0};
	RiftBakeRays rays = rift_bake_rays(bake, &arena, task->jobs);
	review.audit = rift_audit(&rays, &task->arena, task->jobs);
	rift_audit_warn(&review.audit, bake, task);
	if (options->makes_report)
		review.report = rift_str_copy(&task->arena, rift_report_page(&review, options, &rays, &arena, task->jobs));
	rift_arena_free(&arena);
	return review;
}

static void append_row(RiftBuffer *out, const char *label, RiftLoad load)
{
	rift_append_format(out, "  %-12s%12s%16s", label, rift_count_text(load.of[RIFT_DRAW_CALLS]).text,
	                   rift_count_text(load.of[RIFT_TRIANGLES]).text);
}

void rift_review_text(const RiftReview *review, RiftBuffer *out)
{
	const RiftSummary *summary = &review->summary;
	rift_append_counted(out, summary->objects, "object");
	rift_append(out, " in ");
	rift_append_counted(out, summary->cell_count, "cell");
	rift_append_format(out, " of %g m\n", summary->bake->grid.cell_size);
	rift_terrain_text(summary->bake->scene, out);
	if (!summary->worst_cell)
		return;

	rift_append_format(out, "  %-12s%12s%16s\n", "", "draw calls", "triangles");
	append_row(out, "before", summary->before);
	rift_append(out, "\n");
	append_row(out, "high layer", summary->layers[RIFT_BAKE_HIGH]);
	rift_append(out, "\n");
	append_row(out, "low layer", summary->layers[RIFT_BAKE_LOW]);
	rift_append_format(out, "   %s authored, %s derived, %s left out\n", rift_count_text(summary->authored).text,
	                   rift_count_text(summary->derived).text, rift_count_text(summary->left_out).text);
	append_row(out, "worst view", summary->worst_view);
	RiftArena arena = {0};
	rift_append_format(out, "   from %s\n", rift_cell_name(summary->worst_cell, &arena).data);
	rift_arena_free(&arena);
	if (!review->is_audited)
		return;
	rift_append(out, "  audit: a player can be seen through ");
	rift_append_counted(out, review->audit.exposures.count, "object");
	rift_append(out, "\n");
}

static void open_load(RiftBuffer *out, const char *name, RiftLoad load)
{
	rift_append_format(out, ",\"%s\":{\"draw_calls\":%" PRIu64 ",\"triangles\":%" PRIu64, name,
	                   load.of[RIFT_DRAW_CALLS], load.of[RIFT_TRIANGLES]);
}

static void append_exposure(RiftBuffer *out, const RiftBake *bake, const RiftExposure *exposure)
{
	const RiftObject *object = &bake->objects.items[exposure->object];
	RiftVec3 player = exposure->player, observer = exposure->observer;
	rift_append(out, "{\"object\":");
	rift_append_json_string(out, rift_object_name(bake, object));
	rift_append_format(out,
	                   ",\"cell\":%" PRIu64 ",\"percent\":%" PRIu32 ",\"crouching\":%s,\"player\":[%.2f,%.2f,%.2f],"
	                   "\"observer\":[%.2f,%.2f,%.2f]}",
	                   rift_bake_cell_index(bake, &bake->cells.items[object->cell]), exposure->percent,
	                   exposure->is_crouching ? "true" : "false", player.x, player.y, player.z, observer.x, observer.y,
	                   observer.z);
}

static void append_audit(RiftBuffer *out, const RiftBake *bake, const RiftAudit *audit)
{
	rift_append(out, ",\"exposures\":[");
	for (size_t i = 0; i < audit->exposures.count; i++)
	{
		rift_append(out, i ? "," : "");
		append_exposure(out, bake, &audit->exposures.items[i]);
	}
	rift_append(out, "]");
}

void rift_review_json(const RiftReview *review, RiftStr more_members, RiftBuffer *out)
{
	const RiftSummary *summary = &review->summary;
	rift_append_format(out,
	                   "{\"objects\":%" PRIu64 ",\"cells\":%" PRIu64 ",\"authored\":%" PRIu64 ",\"derived\":%" PRIu64
	                   ",\"left_out\":%" PRIu64,
	                   summary->objects, summary->cell_count, summary->authored, summary->derived, summary->left_out);
	open_load(out, "before", summary->before);
	for (RiftBakeLayer layer = 0; layer < RIFT_BAKE_LAYERS; layer++)
	{
		rift_append(out, "}");
		open_load(out, rift_bake_layer_name(layer), summary->layers[layer]);
	}
	rift_append(out, "}");
	if (summary->worst_cell)
	{
		open_load(out, "worst_view", summary->worst_view);
		rift_append_format(out, ",\"cell\":%" PRIu64 ",\"radius\":%" PRIu32 "}",
		                   rift_bake_cell_index(summary->bake, summary->worst_cell), summary->view_radius);
	}
	if (review->is_audited)
		append_audit(out, summary->bake, &review->audit);
	rift_terrain_json(summary->bake->scene, out);
	rift_append_str(out, more_members);
	rift_append(out, "}");
}
