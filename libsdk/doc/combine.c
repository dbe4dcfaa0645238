#include "doc/combine.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/table.h"
#include "doc/align.h"
#include "doc/ent_scan.h"
#include "doc/format.h"

typedef struct Combiner
{
	RiftArena *arena;
	RiftVersions versions;
	RiftDifferences *differences;
	RiftBuffer out;
	const char *line_end;
} Combiner;

/* One thing in all its versions. */
typedef struct Subject
{
	RiftStr path;
	const RiftNode *const *nodes;
	/* By version: where its text starts, which is before the comments above it. */
	const uint32_t *starts;
	/* By version: the block around it is missing, so the version has nothing to say. */
	const bool *is_silent;
} Subject;

static bool are_equal(const RiftNode *a, const RiftNode *b)
{
	return a && b ? rift_node_equal(a, b) : a == b;
}

/* Who changed the subject, and whether the last version, which is all that a player would get, loses any of that. */
static bool find_loss(const Combiner *combiner, Subject subject, RiftDifference *difference)
{
	size_t count = combiner->versions.count;
	bool *is_changed = RIFT_NEW(combiner->arena, bool, count), is_lost = false;
	*difference = (RiftDifference){subject.path, subject.nodes, is_changed, count - 1, false};
	for (size_t version = count, changers = 0; --version;)
	{
		const RiftNode *node = subject.nodes[version];
		is_changed[version] = !subject.is_silent[version] && !are_equal(node, subject.nodes[0]);
		if (!is_changed[version])
			continue;
		if (changers++ == 0)
			difference->taken = version;
		else
			difference->is_clash |= !are_equal(node, subject.nodes[difference->taken]);
		is_lost |= difference->is_clash || difference->taken != count - 1;
	}
	while (subject.is_silent[difference->taken] && difference->taken)
		difference->taken--;
	return is_lost;
}

/* Moves past a comment on the same line. */
static uint32_t past_remark(const RiftDoc *doc, uint32_t offset)
{
	const char *text = doc->source.text.data, *at = text + offset + strspn(text + offset, " \t");
	return at[0] == '/' && at[1] == '/' ? (uint32_t)((size_t)(at - text) + strcspn(at, "\r\n")) : offset;
}

/* Where the text of a block's first child starts. */
static uint32_t block_start(RiftDoc *doc, const RiftNode *node)
{
	if (node == &doc->root)
		return 0;
	RiftEntScanner scanner = rift_ent_scanner(doc, NULL);
	scanner.at += node->value_span.offset + node->value_span.length;
	rift_ent_scan(&scanner, &(RiftNode){0});
	return past_remark(doc, rift_span_between(&doc->source, scanner.at, scanner.at).offset);
}

static uint32_t start_after(RiftDoc *doc, const RiftNode *parent, const RiftNode *previous)
{
	return previous ? past_remark(doc, previous->end) : block_start(doc, parent);
}

/* Every part starts on a new line, and takes the line ends of the last version. */
static void copy_text(Combiner *combiner, const RiftDoc *doc, uint32_t start, uint32_t end)
{
	RiftStr rest = rift_str_slice(doc->source.text, start, end), line;
	for (bool is_first = true; rift_str_split(&rest, '\n', &line); is_first = false)
		if (!is_first || rift_str_trim(line).size)
		{
			rift_append(&combiner->out, combiner->line_end);
			rift_append_bytes(&combiner->out, line.data, line.size - rift_str_ends_with(line, RIFT_STR("\r")));
		}
}

static void combine_subject(Combiner *combiner, Subject subject);

static Subject child_subject(Combiner *combiner, Subject parent, const RiftSlot *slot)
{
	size_t count = combiner->versions.count;
	uint32_t *starts = RIFT_NEW(combiner->arena, uint32_t, count);
	bool *is_silent = RIFT_NEW(combiner->arena, bool, count);
	for (size_t i = 0; i < count; i++)
	{
		is_silent[i] = !parent.nodes[i];
		if (slot->nodes[i])
			starts[i] = start_after(combiner->versions.docs[i], parent.nodes[i], slot->previous[i]);
	}
	RiftStr path = parent.path.size
	                   ? rift_format(combiner->arena, "%.*s.%.*s", RIFT_STR_ARG(parent.path), RIFT_STR_ARG(slot->label))
	                   : slot->label;
	return (Subject){path, slot->nodes, starts, is_silent};
}

static void combine_block(Combiner *combiner, Subject subject, size_t shell, const RiftSlot *slots)
{
	RiftDoc *doc = combiner->versions.docs[shell];
	const RiftNode *node = subject.nodes[shell], *last = node->child;
	copy_text(combiner, doc, subject.starts[shell], block_start(doc, node));
	for (const RiftSlot *slot = slots; slot; slot = slot->next)
		combine_subject(combiner, child_subject(combiner, subject, slot));
	while (last && last->next)
		last = last->next;
	copy_text(combiner, doc, start_after(doc, node, last), past_remark(doc, node->end));
}

/* Blocks are merged whole where one was removed, holds an `#ifdef`, or was given another class. */
static size_t find_shell(const Combiner *combiner, Subject subject)
{
	size_t shell = RIFT_NONE;
	for (size_t i = 0; i < combiner->versions.count; i++)
	{
		const RiftNode *node = subject.nodes[i];
		if (!node && subject.nodes[0] && !subject.is_silent[i])
			return RIFT_NONE;
		if (!node)
			continue;
		RIFT_EACH_CHILD (child, node)
			if (child->arm != node->arm)
				return RIFT_NONE;
		shell = node->has_block ? i : shell;
	}
	size_t holders = 0;
	for (size_t i = 0; shell != RIFT_NONE && i < combiner->versions.count; i++)
	{
		if (subject.nodes[i] && !rift_str_equal(subject.nodes[i]->value, subject.nodes[shell]->value))
			return RIFT_NONE;
		holders += subject.nodes[i] != NULL;
	}
	return holders > 1 ? shell : RIFT_NONE;
}

static void combine_subject(Combiner *combiner, Subject subject)
{
	RiftVersions versions = combiner->versions;
	RiftDifference difference;
	bool is_lost = find_loss(combiner, subject, &difference);
	size_t shell = is_lost ? find_shell(combiner, subject) : RIFT_NONE;
	if (shell != RIFT_NONE)
	{
		bool is_top = subject.nodes[shell] == &versions.docs[shell]->root;

		RiftAlignment alignment = rift_align(combiner->arena, subject.nodes, versions.count, versions.names, is_top);
		if (!alignment.is_ambiguous)
		{
			combine_block(combiner, subject, shell, alignment.first);
			return;
		}
	}
	if (is_lost)
		RIFT_PUSH(combiner->arena, combiner->differences, difference);
	const RiftNode *taken = subject.nodes[difference.taken];
	const RiftDoc *doc = versions.docs[difference.taken];
	if (taken)
		copy_text(combiner, doc, subject.starts[difference.taken], past_remark(doc, taken->end));
}

static RiftBuffer combine_nodes(RiftArena *arena, RiftVersions versions, const RiftNode *const *nodes,
                                const char *line_end, RiftDifferences *differences)
{
	Combiner combiner = {arena, versions, differences, {.arena = arena}, line_end};
	uint32_t *starts = RIFT_NEW(arena, uint32_t, versions.count);
	for (size_t i = 0; i < versions.count; i++)
		starts[i] = nodes[i] ? nodes[i]->key_span.offset : 0;
	combine_subject(&combiner,
	                (Subject){.nodes = nodes, .starts = starts, .is_silent = RIFT_NEW(arena, bool, versions.count)});
	return combiner.out;
}

RiftDifferences rift_compare_trees(RiftArena *arena, RiftVersions versions, const RiftNode *const *nodes)
{
	RiftDifferences differences = {0};
	combine_nodes(arena, versions, nodes, "\n", &differences);
	return differences;
}

RiftStr rift_combine_trees(RiftArena *arena, RiftVersions versions, RiftDifferences *differences)
{
	RiftDoc *last = versions.docs[versions.count - 1];
	const char *line_end = rift_line_end_of(last->source.text);
	const RiftNode **roots = RIFT_NEW(arena, const RiftNode *, versions.count);
	for (size_t i = 0; i < versions.count; i++)
		roots[i] = versions.docs[i] ? &versions.docs[i]->root : NULL;
	RiftBuffer out = combine_nodes(arena, versions, roots, line_end, differences);
	RiftStr text = rift_padded_copy(arena, rift_buffer_text(&out));
	return rift_doc_format(rift_doc_read_quietly(arena, last->syntax, last->source.name, text));
}
