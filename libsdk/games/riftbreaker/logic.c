/* The links of a flow graph. Its nodes' ids hold only within the file. */
#include "games/riftbreaker/checks.h"
#include "resolve/near.h"

typedef struct Graph
{
	RiftFileCheck *turn;
	RIFT_ARRAY(const RiftNode *) ids;
	RiftTable indices;
	RiftNearNames near;
} Graph;

static void add_node(Graph *graph, const RiftNode *id)
{
	RiftFileCheck *turn = graph->turn;
	size_t index = rift_table_add(turn->scratch, &graph->indices, id->value, graph->ids.count);
	if (index == graph->ids.count)
	{
		RIFT_PUSH(turn->scratch, &graph->ids, id);
		return;
	}
	if (rift_nodes_exclusive(turn->file->doc, graph->ids.items[index], id))
		return;
	RiftDiagnostic *twice = rift_report(turn->task, RIFT_DIAG_DUPLICATE_ID, rift_value_place(turn->file->doc, id),
	                                    "two nodes of this graph are called `%.*s`", RIFT_STR_ARG(id->value));
	rift_set_severity(turn->task, twice, RIFT_WARNING);
	rift_help(turn->task, twice, "the first is on line %u",
	          (unsigned)rift_key_place(turn->file->doc, graph->ids.items[index]).line);
}

static RiftStr nearest_id(Graph *graph, RiftStr wanted)
{
	RiftStrList names = {0};
	for (size_t i = 0; !graph->near.count && i < graph->ids.count; i++)
		RIFT_PUSH(graph->turn->scratch, &names, graph->ids.items[i]->value);
	if (names.count)
		graph->near = rift_near_names(graph->turn->scratch, &names);
	return rift_near_find(&graph->near, wanted);
}

static void check_end(Graph *graph, RiftStr id, RiftSpan span)
{
	RiftFileCheck *turn = graph->turn;
	if (!id.size || rift_table_has(&graph->indices, id))
		return;
	RiftDiagnostic *broken = rift_report(turn->task, RIFT_DIAG_BROKEN_LINK, rift_check_place(turn, span),
	                                     "this graph has no node `%.*s`", RIFT_STR_ARG(id));
	RiftStr meant = nearest_id(graph, id);
	rift_suggest(turn->task, broken, meant);
}

static void check_graph(RiftFileCheck *turn, const RiftNode *nodes, const RiftNode *links)
{
	Graph graph = {.turn = turn};
	RIFT_EACH_CHILD (node, nodes)
	{
		const RiftNode *id = rift_child(node, "self_id");
		/* A link may mean the node whose id is misspelt, and that has been reported. */
		if (!id && node->child)
			return;
		if (id)
			add_node(&graph, id);
	}
	RIFT_EACH_CHILD (link, links)
	{
		check_end(&graph, link->key, link->key_span);
		for (RiftStr rest = link->value, id; rift_str_split(&rest, '|', &id);)
			check_end(&graph, id, link->value_span);
	}
}

void rift_check_logic_links(RiftFileCheck *turn)
{
	RIFT_EACH_NAMED (graph, &turn->file->doc->root, "FlowGraphTemplate")
	{
		const RiftNode *nodes = rift_child(graph, "GraphNodes"), *links = rift_child(graph, "GraphConnections");
		if (nodes && links && !turn->file->doc->has_errors)
			check_graph(turn, nodes, links);
	}
}
