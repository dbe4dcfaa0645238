#include "../command.h"
#include "base/path.h"
#include "base/suggest.h"
#include "games/riftbreaker/identity.h"
#include "pipeline/exports.h"
#include "project/template.h"

static void list_templates(RiftBuffer *out, const RiftTemplates *templates)
{
	rift_append(out, "usage: riftmod new TEMPLATE DIR\n\n");
	for (size_t i = 0; i < templates->count; i++)
		rift_append_format(out, "  %-19.*s %.*s\n", RIFT_STR_ARG(templates->items[i].name),
		                   RIFT_STR_ARG(templates->items[i].description));
}

static const char *next_step(RiftStr template, RiftStrList written)
{
	if (rift_str_is(template, "game"))
		return "`make` builds its content and its client, and runs them";
	if (rift_str_is(template, "riftbreaker-adopt"))
		return "`riftmod check` checks it, and `riftmod pack --for steam` prepares its upload";
	if (rift_str_starts_with(template, RIFT_STR("riftbreaker")))
		return "`riftmod build --install` puts it into the game";
	for (size_t i = 0; i < written.count; i++)
		if (rift_str_starts_with(written.items[i], RIFT_STR("tests/")))
			return "`riftmod build` builds it, and `riftmod test` plays its scenarios";
	return "`riftmod build` builds it";
}

static void start_project(Invocation *call, RiftStr template, const char *folder)
{
	RiftStrList written = {0};
	RiftStr kept_guid = rift_folder_guid(&call->task->arena, folder);
	RiftStr guid = kept_guid.size ? kept_guid : rift_fresh_guid(&call->task->arena, folder);
	if (!rift_template_write(template, folder, guid, rift_exports_write, &written, call->task))
		return;
	rift_append_format(&call->out, "Started a project in %s:\n", folder);
	for (size_t i = 0; i < written.count; i++)
		if (!rift_path_within(RIFT_STR(RIFT_EXPORTS_FOLDER), written.items[i]))
			rift_append_format(&call->out, "  %.*s\n", RIFT_STR_ARG(written.items[i]));
	if (kept_guid.size)
		rift_append_format(&call->out, "Its manifest stays as it is, with the GUID %.*s and any workshop ids.\n",
		                   RIFT_STR_ARG(kept_guid));
	rift_append_format(&call->out, "In that folder, %s.\n", next_step(template, written));
}

static void run(Invocation *call)
{
	RiftTemplates templates = rift_templates(call->task);
	if (call->operand_count == 0)
	{
		list_templates(&call->out, &templates);
		return;
	}
	RiftSuggestion suggestion = {.wanted = rift_str(call->operands[0])};
	for (size_t i = 0; i < templates.count; i++)
		rift_suggestion_offer(&suggestion, templates.items[i].name);
	if (!suggestion.best.size)
		usage_error(call, "there is no template `%s`; `riftmod new` alone lists them", call->operands[0]);
	else if (suggestion.distance > 0)
		usage_error(call, "there is no template `%s`; did you mean `%.*s`?", call->operands[0],
		            RIFT_STR_ARG(suggestion.best));
	else if (call->operand_count == 1 || call->operands[1][0] == '\0')
		usage_error(call, "name a folder for the project, as in `riftmod new %s my_mod`", call->operands[0]);
	else
		start_project(call, suggestion.best, call->operands[1]);
}

const Command new_command = {
    .name = "new",
    .operands = "[TEMPLATE DIR]",
    .summary = "Start a project from a template, such as item or map",
    .details = "The project is named after DIR. No file that is there is replaced, though a .gitignore gains lines.\n"
               "Without arguments, it lists the templates.",
    .max_operands = 2,
    .run = run,
};
