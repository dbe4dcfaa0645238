#include "schema/summary.h"

#include "schema/namespace.h"

/* A scene names one blueprint thousands of times, and memory must not grow with that. */
enum
{
	MOST_USES_OF_A_NAME = 10
};

typedef struct RiftUseCount
{
	uint32_t latest, count;
} UseCount;

RiftStr rift_summary_full_name(RiftSummary *summary, const RiftNameKind *kind, RiftStr name)
{
	return kind && kind->is_namespaced ? rift_id_qualify(summary->scratch, summary->own_namespace, name) : name;
}

RiftDefinition *rift_summary_define(RiftSummary *summary, const RiftNameKind *kind, RiftStr name, RiftSpan span)
{
	RiftStr full = rift_str_copy(summary->arena, rift_summary_full_name(summary, kind, name));
	RIFT_PUSH(summary->arena, &summary->definitions, (RiftDefinition){.kind = kind, .name = full, .span = span});
	return &summary->definitions.items[summary->definitions.count - 1];
}

static bool is_plain_text(RiftStr name)
{
	return !memchr(name.data, '/', name.size) || memchr(name.data, ' ', name.size);
}

static UseCount *count_of(RiftSummary *summary, const RiftNameKind *kind, RiftStr name)
{
	size_t table = kind ? kind->index + 1 : 0;
	while (summary->use_indices.count <= table)
		RIFT_PUSH(summary->scratch, &summary->use_indices, (RiftTable){0});
	size_t index =
	    rift_table_add(summary->scratch, &summary->use_indices.items[table], name, summary->use_counts.count);
	if (index == summary->use_counts.count)
		RIFT_PUSH(summary->scratch, &summary->use_counts, (UseCount){0});
	return &summary->use_counts.items[index];
}

void rift_summary_use(RiftSummary *summary, const RiftNameKind *kind, RiftStr name, RiftSpan span)
{
	if (!name.size || (kind && kind->allows_plain_text && is_plain_text(name)))
		return;
	name = rift_summary_full_name(summary, kind, name);
	UseCount *uses = count_of(summary, kind, name);
	if (uses->count == MOST_USES_OF_A_NAME && !summary->keeps_every_use)
	{
		summary->uses.items[uses->latest].repeats++;
		return;
	}
	if (uses->count)
		name = summary->uses.items[uses->latest].name;
	*uses = (UseCount){(uint32_t)summary->uses.count, uses->count + 1};
	RIFT_PUSH(summary->scratch, &summary->uses, (RiftUse){.kind = kind, .name = name, .span = span});
}

/* One allocation of the exact size, since a large mod keeps millions of these. */
static void keep_uses(RiftSummary *summary)
{
	size_t count = summary->uses.count, text_size = 0;
	for (size_t i = 0; i < count; i++)
		text_size += summary->uses.items[i].name.size;
	RiftUse *kept = rift_alloc_raw(summary->arena, 1, count * sizeof *kept + text_size);
	char *text = (char *)(kept + count);
	for (size_t i = 0; i < count; text += kept[i++].name.size)
	{
		kept[i] = summary->uses.items[i];
		kept[i].name.data = memcpy(text, kept[i].name.data, kept[i].name.size);
	}
	summary->uses.items = kept;
	summary->uses.capacity = count;
}

void rift_summary_close(RiftSummary *summary)
{
	keep_uses(summary);
	*summary = (RiftSummary){.own_namespace = summary->own_namespace,
	                         .definitions = summary->definitions,
	                         .uses = summary->uses,
	                         .bases = summary->bases,
	                         .requirements = summary->requirements};
}
