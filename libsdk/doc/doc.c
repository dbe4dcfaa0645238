#include "doc/doc.h"

#include "base/path.h"
#include "doc/ent_scan.h"

RiftSyntax rift_syntax_of(RiftStr path)
{
	static const char *const extensions[] = {
	    [RIFT_SYNTAX_ENT] = (".ent .variant .scene .dat .rt .resource .mission .campaign .biome .tile .prefab .td "
	                         ".terraintype .att .logic .bindings .gui .manifest .editor .ag .difficulty .entx"),
	    [RIFT_SYNTAX_OGRE] = ".material .pu .ess .playlist",
	    [RIFT_SYNTAX_JSON] = ".json",
	    [RIFT_SYNTAX_XML] = ".xml"};
	for (size_t syntax = RIFT_SYNTAX_ENT; syntax < RIFT_COUNT(extensions); syntax++)
		if (rift_path_has_extension_among(path, extensions[syntax]))
			return (RiftSyntax)syntax;
	return RIFT_SYNTAX_NONE;
}

RiftDoc *rift_doc_read_judged(RiftArena *arena, RiftSyntax syntax, RiftStr name, RiftStr content,
                              const RiftJudge *judge, RiftTask *task)
{
	RiftDoc *doc = RIFT_NEW(arena, RiftDoc, 1);
	doc->syntax = syntax ? syntax : RIFT_SYNTAX_ENT;
	if (!rift_source_open(&doc->source, &doc->encoding, arena, name, content, task))
		doc->is_unread = true;
	else if (syntax == RIFT_SYNTAX_JSON)
		rift_read_json(doc, task);
	else if (syntax == RIFT_SYNTAX_XML)
		rift_read_xml(doc, task);
	else
		rift_read_ent(doc, judge, task);
	doc->has_errors |= doc->is_unread;
	doc->root = (RiftNode){
	    .child = doc->is_unread ? NULL : doc->root.child, .end = (uint32_t)doc->source.text.size, .has_block = true};
	return doc;
}

RiftDoc *rift_doc_read_as(RiftArena *arena, RiftSyntax syntax, RiftStr name, RiftStr content, RiftTask *task)
{
	return rift_doc_read_judged(arena, syntax, name, content, NULL, task);
}

RiftDoc *rift_doc_read(RiftArena *arena, RiftStr name, RiftStr content, RiftTask *task)
{
	return rift_doc_read_as(arena, rift_syntax_of(name), name, content, task);
}

RiftDoc *rift_doc_read_quietly(RiftArena *arena, RiftSyntax syntax, RiftStr name, RiftStr content)
{
	RiftTask unheard = {.jobs = 1};
	RiftDoc *doc = rift_doc_read_as(arena, syntax, name, content, &unheard);
	rift_task_free(&unheard);
	return doc;
}

RiftDiagnostic *rift_doc_fault(RiftDoc *doc, RiftTask *task, RiftDiagCode code, RiftSpan span, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	RiftDiagnostic *fault = rift_report_list(task, code, rift_source_place(&doc->source, span), format, arguments);
	va_end(arguments);
	doc->has_errors |= rift_rule(code)->severity == RIFT_ERROR;
	return fault;
}

void rift_doc_too_large(RiftDoc *doc, RiftTask *task, RiftSpan span, size_t node_count)
{
	if (node_count > RIFT_MAX_NODES)
		rift_doc_fault(doc, task, RIFT_DIAG_OVER_LIMIT, span, "the file has more than %d entries", RIFT_MAX_NODES);
	else
		rift_doc_fault(doc, task, RIFT_DIAG_OVER_LIMIT, span, "blocks are nested more than %d deep", RIFT_MAX_DEPTH);
	doc->is_unread = true;
}

bool rift_doc_require_utf8(RiftDoc *doc, RiftTask *task)
{
	uint32_t start = 0;
	for (size_t i = 0; doc->syntax == RIFT_SYNTAX_ENT && i <= doc->comments.count; i++)
	{
		RiftSpan comment = i < doc->comments.count ? doc->comments.items[i] : (RiftSpan){doc->root.end, 0};
		if (rift_report_not_utf8(&doc->source, (RiftSpan){start, comment.offset - start}, task))
		{
			doc->has_errors = true;
			return false;
		}
		start = comment.offset + comment.length;
	}
	return true;
}

RiftPlace rift_key_place(RiftDoc *doc, const RiftNode *node)
{
	return rift_source_place(&doc->source, node->key_span);
}

RiftPlace rift_value_place(RiftDoc *doc, const RiftNode *node)
{
	return rift_source_place(&doc->source, node->value_span);
}

bool rift_text_span(const RiftDoc *doc, RiftSpan written, RiftStr text, RiftSpan *span)
{
	RiftStr raw = rift_span_text(doc->source.text, written);
	if (raw.size > text.size && (raw.data[raw.size - 1] == '"' || raw.data[raw.size - 1] == '\''))
		raw.size--;
	*span = (RiftSpan){written.offset + (uint32_t)(raw.size - text.size), (uint32_t)text.size};
	return doc->syntax != RIFT_SYNTAX_NONE && rift_str_ends_with(raw, text);
}

bool rift_nodes_exclusive(const RiftDoc *doc, const RiftNode *a, const RiftNode *b)
{
	const RiftArm *arms = doc->arms.items;
	for (unsigned one = a->arm; one; one = arms[one].outer)
		for (unsigned other = b->arm; other; other = arms[other].outer)
			if (arms[one].first == arms[other].first)
			{
				if (one != other)
					return true;
				break;
			}
	return false;
}

static void add_tokens(RiftArena *arena, RiftTokens *tokens, const RiftDoc *doc, const RiftNode *node)
{
	bool is_scanned = doc->syntax == RIFT_SYNTAX_OGRE || (doc->syntax == RIFT_SYNTAX_ENT && node->value_count > 1);
	if (is_scanned && node->value_count && !node->is_damaged)
		rift_ent_split(arena, doc, node->value_span, tokens);
	else if (node->value_count == 1)
		RIFT_PUSH(arena, tokens, (RiftToken){node->value, node->value_span});
	else if (node->value_count)
		for (RiftStr rest = node->value, number; rift_str_split(&rest, ' ', &number);)
			RIFT_PUSH(arena, tokens, (RiftToken){number, node->value_span});
}

RiftTokens rift_node_tokens(RiftArena *arena, const RiftDoc *doc, const RiftNode *node)
{
	RiftTokens tokens = {0};
	add_tokens(arena, &tokens, doc, node);
	return tokens;
}

RiftTokens rift_child_list(RiftArena *arena, const RiftDoc *doc, const RiftNode *parent, const char *key)
{
	RiftTokens tokens = {0};
	RIFT_EACH_NAMED (list, parent, key)
	{
		if (list->value.size)
			add_tokens(arena, &tokens, doc, list);
		RIFT_EACH_CHILD (entry, list)
			RIFT_PUSH(arena, &tokens, (RiftToken){entry->value_count ? entry->value : entry->key, entry->value_span});
	}
	return tokens;
}
