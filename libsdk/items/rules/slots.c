/* The checks of modular items that need more than one definition. */
#include "format/machine.h"
#include "items/rules/rules.h"

static const RiftEntry *default_of(const RiftCatalogue *catalogue, const RiftMerged *slot)
{
	const RiftEntry *part = rift_catalogue_find(catalogue, rift_merged_value(slot, "default"));
	return part && !part->is_abstract && !part->is_incomplete ? part : NULL;
}

static bool fits(const RiftMerged *slot, const RiftEntry *part)
{
	const RiftMerged *attachment = rift_entry_component(part, "Attachment");
	RIFT_EACH_MERGED_NAMED (accepted, slot, "accepts")
		RIFT_EACH_MERGED_NAMED (tag, attachment, "tags")
			if (rift_str_equal(accepted->value, tag->value))
				return true;
	return false;
}

/* It stops just past the limit, which a part that holds itself soon reaches. */
static void count_parts(const RiftCatalogue *catalogue, const RiftEntry *entry, size_t *count)
{
	if (!entry || ++*count > RIFT_MAX_PARTS)
		return;
	RIFT_EACH_MERGED_NAMED (slot, &entry->tree, "Slot")
		if (*count <= RIFT_MAX_PARTS)
			count_parts(catalogue, default_of(catalogue, slot), count);
}

static void check_defaults(const RiftCatalogue *catalogue, const RiftEntry *entry, RiftTask *task)
{
	size_t count = 1;
	RIFT_EACH_MERGED_NAMED (slot, &entry->tree, "Slot")
	{
		const RiftEntry *part = count <= RIFT_MAX_PARTS ? default_of(catalogue, slot) : NULL;
		const RiftMerged *written = rift_merged_child(slot, "default");
		count_parts(catalogue, part, &count);
		if (!part || entry->is_foreign)
			continue;
		if (!fits(slot, part))
			rift_report(task, RIFT_DIAG_BAD_DEFAULT_PART, rift_merged_value_place(written),
			            "`%.*s` has no Attachment tag that this slot accepts", RIFT_STR_ARG(part->id));
		else if (count > RIFT_MAX_PARTS)
			rift_report(task, RIFT_DIAG_BAD_DEFAULT_PART, rift_merged_value_place(written),
			            "the item would start with more than %d parts, or with itself inside", RIFT_MAX_PARTS);
	}
}

static void check_modifiers(const RiftCatalogue *catalogue, const RiftEntry *entry, const RiftTable *stats,
                            RiftTask *task)
{
	RIFT_EACH_MERGED_NAMED (modifier, &entry->tree, "Modifier")
	{
		const RiftMerged *stat = rift_merged_child(modifier, "stat");
		if (!stat || !rift_is_own(catalogue, stat) || rift_str_has(stat->value, ".") ||
		    rift_table_has(stats, stat->value) || rift_block_field(entry->tree.field->block, stat->value))
			continue;
		RiftDiagnostic *diagnostic = rift_report(task, RIFT_DIAG_BAD_MODIFIER, rift_merged_value_place(stat),
		                                         "no item has a Stat named `%.*s`", RIFT_STR_ARG(stat->value));
		rift_help(task, diagnostic, "a component's number is written in full, as in `Projectile.damage`");
	}
}

void rift_check_slots(const RiftCatalogue *catalogue, bool knows_all, RiftTask *task)
{
	RiftTable stats = {0};
	for (size_t i = 0; i < catalogue->entries.count; i++)
		RIFT_EACH_MERGED_NAMED (stat, &catalogue->entries.items[i]->tree, "Stat")
			rift_table_add(&task->arena, &stats, rift_merged_value(stat, "name"), i);
	for (size_t i = 0; i < catalogue->entries.count; i++)
	{
		const RiftEntry *entry = catalogue->entries.items[i];
		if (entry->is_abstract || entry->is_incomplete)
			continue;
		check_defaults(catalogue, entry, task);
		if (knows_all)
			check_modifiers(catalogue, entry, &stats, task);
	}
}
