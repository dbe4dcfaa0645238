#include "../command.h"
#include "bake/glb/glb.h"
#include "bake/report/review.h"
#include "base/output.h"
#include "base/path.h"
#include "project/scene_budgets.h"

typedef struct Request
{
	const char *scene_path, *output_path, *report_path;
	RiftSceneOptions scene;
	RiftBakeOptions bake;
	RiftReviewOptions review;
} Request;

static bool read_request(Invocation *call, Request *request)
{
	*request = (Request){
	    .scene_path = call->operands[0],
	    .output_path = option_text(call, "-o"),
	    .report_path = option_text(call, "--report"),
	    .scene = {.root = option_text(call, "--root"), .maps_large_files = true},
	    .bake.lod = option_is(call, "--lod", "authored") ? RIFT_LOD_AUTHORED : RIFT_LOD_AUTO,
	    .bake.colliders = option_is(call, "--colliders", "box")    ? RIFT_COLLIDERS_BOX
	                      : option_is(call, "--colliders", "mesh") ? RIFT_COLLIDERS_MESH
	                                                               : RIFT_COLLIDERS_AUTHORED,
	    .review = {.is_audited = option_given(call, "--audit"), .makes_report = option_given(call, "--report")},
	};
	if (!request->scene.root)
		request->scene.root = rift_project_find(&call->task->arena, request->scene_path);
	const char *report_path = request->report_path;
	if (!request->output_path)
		usage_error(call, "name the baked file with -o OUT.glb");
	else if (rift_path_has_extension(rift_str(request->output_path), ".gltf"))
		usage_error(call, "the baked file is binary glTF, so its name should end in .glb");
	else if (report_path && strcmp(report_path, request->output_path) == 0)
		usage_error(call, "-o and --report name the same file");
	return !call->is_misused && option_number(call, "--cell", 0.01, 1e6, &request->bake.cell_size) &&
	       option_shard(call, &request->bake.shard, &request->bake.shard_count);
}

static void print_result(Invocation *call, const Request *request, const RiftReview *review, RiftGlbResult written)
{
	if (call->format == FORMAT_JSON)
	{
		json_member(call, "summary");
		rift_review_json(review, (RiftStr){0}, &call->out);
		json_count(call, "bytes", written.bytes);
		json_count(call, "extra_files", written.extra_files);
		return;
	}
	rift_review_text(review, &call->out);
	rift_append_format(&call->out, "Wrote %s (%s bytes)", request->output_path, rift_count_text(written.bytes).text);
	if (written.extra_files)
		rift_append_format(&call->out, ", with %u .bin files beside it, since a GLB holds at most 4 GiB",
		                   written.extra_files);
	rift_append_char(&call->out, '\n');
}

static void bake_scene(Invocation *call, const Request *request, const RiftScene *scene)
{
	RiftTask *task = call->task;
	const char *report_path = request->report_path;
	if (rift_would_overwrite_source(scene, request->output_path, task) ||
	    (report_path && rift_would_overwrite_source(scene, report_path, task)))
		return;
	RiftBake bake;
	RiftGlbResult written;
	if (rift_bake(&bake, scene, &request->bake, task))
	{
		RiftReview review = rift_review_bake(&bake, &request->review, task);
		if (report_path)
			rift_file_write(report_path, review.report, task);
		if (!rift_task_failed(task) && rift_glb_write(&bake, request->output_path, RIFT_GLB_LIMIT, &written, task))
			print_result(call, request, &review, written);
	}
	rift_bake_free(&bake);
}

static void run(Invocation *call)
{
	Request request;
	if (!read_request(call, &request))
		return;
	request.review.budgets = rift_budgets_of_scene(request.scene_path, call->task);
	RiftScene scene;
	if (rift_scene_read(&scene, request.scene_path, &request.scene, call->task))
		bake_scene(call, &request, &scene);
	rift_scene_free(&scene);
}

const Command bake_command = {
    .name = "bake",
    .operands = "SCENE -o OUT.glb",
    .summary = "Merge a map's props into grid cells, with a far view and colliders",
    .details = "SCENE is .gltf, .glb or .obj, or a placement file in .ent, .json or .xml.\n"
               "Nodes are tagged DetailObject, DetailLOD, Collider or NoBake, in their names or by extras.tag.\n"
               "In a scene with no DetailObject tag, every static mesh is one.",
    .min_operands = 1,
    .max_operands = 1,
    .takes = TAKES_JOBS | TAKES_JSON,
    .options =
        (const Option[]){
            {"-o", "OUT.glb", "The file to write"},
            {"--cell", "METRES", "The side of a cell (default: 32)"},
            {"--lod", "auto|authored", "Derive a far view for objects that have none, or not (default: auto)"},
            {"--colliders", "authored|box|mesh", "Derive a collider for objects that have none (default: authored)"},
            {"--audit", NULL, "Look for places where the far view gives a player away"},
            {"--report", "FILE.html", "Write a page with a heat map, pictures and the audit"},
            {"--shard", "I/N", "Bake only share I of N of the cells"},
            {"--root", "DIR", "The folder that the scene may read (default: its project, or its own folder)"},
            {0},
        },
    .run = run,
};
