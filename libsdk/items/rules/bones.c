#include "base/suggest.h"
#include "items/rules/rules.h"

static void check_bone(const RiftMerged *bone, const RiftItemModelFile *model, RiftTask *task)
{
	RiftSuggestion suggestion = {.wanted = bone->value};
	for (size_t i = 0; i < model->node_names.count; i++)
		if (rift_str_equal(model->node_names.items[i], bone->value))
			return;
	for (size_t i = 0; i < model->node_names.count; i++)
		rift_suggestion_offer(&suggestion, model->node_names.items[i]);
	RiftDiagnostic *diagnostic = rift_report(task, RIFT_DIAG_BEHAVIOUR_NAME, rift_merged_value_place(bone),
	                                         "`%s` has no bone `%.*s`", model->path.data, RIFT_STR_ARG(bone->value));
	rift_suggest(task, diagnostic, suggestion.best);
}

void rift_check_bones(const RiftItems *items, const RiftAssetUses *assets, RiftTask *task)
{
	for (size_t i = 0; i < items->items.count; i++)
	{
		const RiftMerged *tree = &items->items.items[i].tree;
		RIFT_EACH_MERGED_NAMED (point, tree, "Point")
		{
			const RiftMerged *bone = rift_merged_child(point, "bone");
			const RiftItemModelFile *model = bone ? rift_asset_model(assets, rift_merged_value(tree, "model")) : NULL;
			if (model && bone->value.size)
				check_bone(bone, model, task);
		}
	}
}
