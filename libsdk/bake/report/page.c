#include "bake/report/page.h"

#include "bake/names.h"
#include "bake/report/heat_map.h"
#include "bake/report/terrain.h"
#include "base/path.h"

#define PICTURE_HEIGHT 800
#define MOST_KINDS_LISTED 12
#define MOST_EXPOSURES_LISTED 50
#define MOST_EXPOSURES_MARKED 2000

static const char HEAD[] =
    "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none';img-src data:;style-src "
    "'unsafe-inline'\">\n<style>\n"
    ":root{color-scheme:light dark;--page:#f4f5f7;--card:#fff;--ink:#1c2330;--faint:#616b7c;--rule:#e0e4ea}\n"
    "@media(prefers-color-scheme:dark){:root{--page:#14171d;--card:#1e232c;--ink:#e8ebf0;--faint:#9aa4b4;"
    "--rule:#323947}}\n"
    "body{max-width:1160px;margin:0 auto;padding:32px 20px;background:var(--page);color:var(--ink);"
    "font:15px/1.5 system-ui,sans-serif}\n"
    "h1{margin:0;font-size:28px;overflow-wrap:anywhere}h2{margin:36px 0 0;font-size:19px}\n"
    "p{margin:4px 0 14px;color:var(--faint)}figure p{margin:6px 0 0;font-size:13px}\n"
    ".row{display:grid;gap:14px;margin-bottom:14px;grid-template-columns:repeat(auto-fit,minmax(240px,1fr))}\n"
    "figure,table{margin:0;padding:14px;background:var(--card);border:1px solid var(--rule);border-radius:10px}\n"
    "figcaption,th{color:var(--faint);font-size:13px;font-weight:600}figcaption{margin-bottom:6px}\n"
    "b{font-size:26px}svg{display:block;width:100%;border-radius:4px}.heat{max-height:300px}\n"
    ".over{stroke:#0a84ff;stroke-width:.16}\n"
    ".legend{display:flex;gap:8px;align-items:center;margin-top:8px;font-size:12px}\n"
    ".legend i{flex:1;height:8px;border-radius:4px}\n"
    "line{stroke:#ffd60a;stroke-width:3}circle{fill:#e5142b;stroke:#fff;stroke-width:2}\n"
    "text{fill:#fff;font-size:17px;font-weight:700;text-anchor:middle;dominant-baseline:central;pointer-events:none}\n"
    ".tile{fill:transparent;stroke:#fff;stroke-opacity:.55}.way{stroke:#ffd60a;stroke-width:4}\n"
    ".rock{fill:#ff9f0a;fill-opacity:.25;stroke:#ff9f0a;stroke-width:2}\n"
    ".label{font-size:13px;stroke:#000;stroke-width:3;paint-order:stroke}\n"
    "table{width:100%;border-spacing:0;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:5px 10px;text-align:left}td{border-top:1px solid var(--rule);overflow-wrap:anywhere}\n"
    ".numbers :is(td,th):not(:first-child){text-align:right}\n"
    "</style>\n";

static void append_title(RiftPage *page)
{
	RiftStr name = rift_path_name(page->bake->scene->name);
	rift_append(&page->out, "<title>Bake of ");
	rift_append_markup_text(&page->out, name);
	rift_append(&page->out, "</title></head><body>\n<h1>Bake of ");
	rift_append_markup_text(&page->out, name);
	rift_append_format(&page->out, "</h1>\n<p>Objects: %s. Cells: %s, of %g m.</p>\n",
	                   rift_count_text(page->summary->objects).text, rift_count_text(page->summary->cell_count).text,
	                   page->bake->grid.cell_size);
}

static void append_figure(RiftPage *page, const char *caption, uint64_t figure, RiftStr remark)
{
	rift_append_format(&page->out, "<figure><figcaption>%s</figcaption><b>%s</b><p>%s</p></figure>\n", caption,
	                   rift_count_text(figure).text, remark.data);
}

static void append_figures(RiftPage *page)
{
	const RiftSummary *summary = page->summary;
	const uint64_t *high = summary->layers[RIFT_BAKE_HIGH].of, *low = summary->layers[RIFT_BAKE_LOW].of;
	RiftArena *arena = page->arena;
	rift_append(&page->out, "<div class=\"row\">\n");
	append_figure(page, "Draw calls in the high layer", high[RIFT_DRAW_CALLS],
	              rift_format(arena, "%s before the bake, and %s in the low layer",
	                          rift_count_text(summary->before.of[RIFT_DRAW_CALLS]).text,
	                          rift_count_text(low[RIFT_DRAW_CALLS]).text));
	append_figure(page, "Triangles in the low layer", low[RIFT_TRIANGLES],
	              rift_format(arena, "%.0f%% of the high layer's %s",
	                          100 * (double)low[RIFT_TRIANGLES] / (double)RIFT_MAX(high[RIFT_TRIANGLES], 1),
	                          rift_count_text(high[RIFT_TRIANGLES]).text));
	append_figure(page, "Triangles in the worst view", summary->worst_view.of[RIFT_TRIANGLES],
	              rift_format(arena, "from %s", rift_cell_name(summary->worst_cell, arena).data));
	append_figure(page, "Objects that give a player away", page->audit->exposures.count,
	              rift_format(arena, "in up to %s sight lines", rift_count_text(page->audit->line_count).text));
	rift_append(&page->out, "</div>\n");
}

static void append_heat_maps(RiftPage *page, const RiftProjectBudgets *budgets)
{
	const RiftHeatMap maps[] = {
	    {"Triangles in a cell", RIFT_TRIANGLES, false, budgets->cell_triangles},
	    {"Draw calls in a cell", RIFT_DRAW_CALLS, false, budgets->cell_draw_calls},
	    {"Triangles in view", RIFT_TRIANGLES, true, budgets->view_triangles},
	    {"Draw calls in view", RIFT_DRAW_CALLS, true, budgets->view_draw_calls},
	};
	unsigned side = 2 * page->summary->view_radius + 1;
	rift_append_format(
	    &page->out,
	    "<h2>Cells</h2>\n<p>X runs to the right and Z down. A view draws the high layer of %u by %u cells "
	    "and the low layer of all others. Point at a cell for its name and count.</p>\n<div class=\"row\">\n",
	    side, side);
	for (size_t i = 0; i < RIFT_COUNT(maps); i++)
		rift_append_heat_map(&page->out, page->summary, &maps[i], page->arena);
	rift_append(&page->out, "</div>\n");
}

static void append_close_ups(RiftPage *page)
{
	const RiftSummary *summary = page->summary;
	RiftBounds subject = rift_bounds_intersection(
	    rift_bounds_grow(summary->worst_cell->bounds, page->bake->grid.cell_size / 8), page->rays->bounds);
	RiftPictureCamera camera =
	    rift_picture_frame(rift_bounds_is_empty(subject) ? summary->worst_cell->bounds : subject, page->rays->bounds,
	                       (RiftVec3){-0.5, -0.6, -0.8}, RIFT_PAGE_PICTURE_WIDTH, PICTURE_HEIGHT);
	rift_append_format(
	    &page->out,
	    "<h2>Layers</h2>\n<p>Around the worst view. In the low layer, %s objects are authored, %s derived "
	    "and %s left out.</p>\n<div class=\"row\">\n",
	    rift_count_text(summary->authored).text, rift_count_text(summary->derived).text,
	    rift_count_text(summary->left_out).text);
	rift_page_open_picture(page, "High layer", &page->rays->high, &camera);
	rift_append(&page->out, "</svg></figure>\n");
	rift_page_open_picture(page, "Low layer", &page->rays->low, &camera);
	rift_append(&page->out, "</svg></figure></div>\n");
}

static void append_mark(RiftPage *page, const RiftPictureCamera *camera, size_t index)
{
	const RiftExposure *exposure = &page->audit->exposures.items[index];
	bool is_listed = index < MOST_EXPOSURES_LISTED;
	RiftPixel player = rift_page_pixel(camera, exposure->player),
	          observer = rift_page_pixel(camera, exposure->observer);
	if (is_listed)
		rift_append_format(&page->out, "<line x1=\"%.0f\" y1=\"%.0f\" x2=\"%.0f\" y2=\"%.0f\"/>", player.x, player.y,
		                   observer.x, observer.y);
	rift_append_format(&page->out, "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"%d\"><title>", player.x, player.y,
	                   is_listed ? 15 : 6);
	rift_append_markup_text(&page->out, rift_object_name(page->bake, &page->bake->objects.items[exposure->object]));
	rift_append(&page->out, "</title></circle>\n");
	if (is_listed)
		rift_append_format(&page->out, "<text x=\"%.0f\" y=\"%.0f\">%zu</text>\n", player.x, player.y, index + 1);
}

static void append_exposure_row(RiftPage *page, size_t index)
{
	const RiftExposure *exposure = &page->audit->exposures.items[index];
	const RiftObject *object = &page->bake->objects.items[exposure->object];
	rift_append_format(&page->out, "<tr><td>%zu<td>", index + 1);
	rift_append_markup_text(&page->out, rift_object_name(page->bake, object));
	rift_append_format(&page->out, "<td>%s<td>%u%%, %s<td>%s<td>%s\n", rift_exposure_cause(object),
	                   (unsigned)exposure->percent, exposure->is_crouching ? "crouching" : "standing",
	                   rift_position_text(exposure->player, page->arena).data,
	                   rift_position_text(exposure->observer, page->arena).data);
}

static void append_audit(RiftPage *page)
{
	size_t count = page->audit->exposures.count;
	RiftPictureCamera camera = rift_page_plan(page, page->rays->bounds);
	rift_append_format(&page->out, "<h2>Sight lines</h2>\n<p>%s</p>\n<div class=\"row\">\n",
	                   count ? "Each red mark is a player whom the high layer hides and the low layer shows. Its line "
	                           "leads to the observer."
	                         : "The audit found no player whom the high layer hides and the low layer shows.");
	rift_page_open_picture(page, "High layer from above", &page->rays->high, &camera);
	rift_append(&page->out, "</svg></figure>\n");
	rift_page_open_picture(page, "Low layer from above", &page->rays->low, &camera);
	for (size_t i = RIFT_MIN(count, MOST_EXPOSURES_MARKED); i-- > 0;)
		append_mark(page, &camera, i);
	rift_append(&page->out, "</svg></figure></div>\n");
	if (count == 0)
		return;
	rift_append(&page->out, "<table><tr><th>Mark<th>Object<th>Cause<th>Player shown<th>Player at<th>Observer at\n");
	for (size_t i = 0; i < RIFT_MIN(count, MOST_EXPOSURES_LISTED); i++)
		append_exposure_row(page, i);
	rift_append(&page->out, "</table>\n");
	if (count > MOST_EXPOSURES_LISTED)
		rift_append(&page->out, "<p>These are the worst. <code>--format json</code> lists them all.</p>\n");
}

static void append_heaviest(RiftPage *page)
{
	RiftHeavyKinds kinds = rift_heaviest(page->bake, NULL, 0, RIFT_TRIANGLES, page->arena);
	rift_append(&page->out,
	            "<h2>Heaviest meshes</h2>\n<p>Simplifying these saves the most.</p>\n<table class=\"numbers\">"
	            "<tr><th>Mesh<th>Copies<th>Triangles each<th>In the low layer<th>Triangles in all\n");
	for (size_t i = 0; i < RIFT_MIN(kinds.count, MOST_KINDS_LISTED); i++)
	{
		const RiftHeavyKind *kind = &kinds.items[i];
		const RiftObject *object = kind->example;
		RiftCountText low = rift_count_text(object->low ? object->low->triangle_count : 0);
		rift_append(&page->out, "<tr><td>");
		rift_append_markup_text(&page->out, rift_kind_name(page->bake, object));
		rift_append_format(&page->out, "<td>%s<td>%s<td>%s<td>%s\n", rift_count_text(kind->copies).text,
		                   rift_count_text(object->mesh->triangle_count).text,
		                   object->has_authored_lod ? "authored" : low.text,
		                   rift_count_text(kind->load.of[RIFT_TRIANGLES]).text);
	}
	rift_append(&page->out, "</table>\n");
}

RiftStr rift_report_page(const RiftReview *review, const RiftReviewOptions *options, const RiftBakeRays *rays,
                         RiftArena *arena, size_t jobs)
{
	RiftPage page = {.out = {.arena = arena},
	                 .bake = rays->bake,
	                 .summary = &review->summary,
	                 .audit = &review->audit,
	                 .rays = rays,
	                 .colours = rift_colours_load(rays->bake->scene, SIZE_MAX, arena, jobs),
	                 .arena = arena,
	                 .jobs = jobs};
	rift_append(&page.out, HEAD);
	append_title(&page);
	if (review->summary.objects > 0)
	{
		append_figures(&page);
		append_heat_maps(&page, &options->budgets);
		append_close_ups(&page);
		append_audit(&page);
		append_heaviest(&page);
	}
	rift_append_terrain(&page);
	for (size_t i = 0; i < options->panels.count; i++)
		options->panels.items[i].append(&page, options->panels.items[i].subject);
	rift_append(&page.out, "</body></html>\n");
	return rift_buffer_text(&page.out);
}
