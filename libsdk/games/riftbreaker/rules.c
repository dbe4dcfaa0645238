#include "games/riftbreaker/rules.h"

#include "base/path.h"
#include "games/riftbreaker/checks.h"
#include "script/luajit.h"

bool rift_is_riftbreaker(const RiftSchema *schema)
{
	/* The rules count on these, which a studio's game of the same name might lack. */
	static const char *const kinds[] = {"blueprint", "material",      "particle", "sound", "resource",
	                                    "research",  "research_tree", "text_key", "biome", "biome_list"};
	for (size_t i = 0; i < RIFT_COUNT(kinds); i++)
		if (!rift_schema_name_kind(schema, rift_str(kinds[i])))
			return false;
	return rift_str_is(schema->game, RIFT_RIFTBREAKER) || rift_str_is(schema->base_game, RIFT_RIFTBREAKER);
}

const RiftNameKind *rift_kind_named(const RiftCheck *check, const char *name)
{
	return rift_schema_name_kind(check->options.schema, rift_str(name));
}

uint32_t rift_content_hash(RiftStr text)
{
	return (uint32_t)rift_hash(text.data, text.size, 0) | 2;
}

static void check_lua(RiftFileCheck *turn)
{
	RiftStr content;
	if (!rift_check_read(turn, &content))
		return;
	RiftTokens required = rift_luajit_check(turn->scratch, turn->file->name, content, turn->task)->required;
	/* A name without `.lua` is one of LuaJIT's own modules, such as `bit`. */
	for (size_t i = 0; i < required.count; i++)
		if (rift_path_has_extension(required.items[i].text, ".lua") || rift_path_folder(required.items[i].text).size)
			rift_summary_use(&turn->file->summary, NULL, required.items[i].text, required.items[i].span);
}

/* A node of the mission editor. Any other XML is none of the game's business. */
static bool is_graph_node(RiftFileCheck *turn)
{
	RiftStr start;
	return rift_str_has(rift_vfs_key(turn->scratch, turn->file->file->path), "graph_nodes/") ||
	       (rift_vfs_read_start(turn->check->vfs, turn->file->file, 512, turn->scratch, &start, turn->task) &&
	        rift_str_has(start, "<node_layout"));
}

static void check_graph_node(RiftFileCheck *turn)
{
	RiftStr content;
	if (!is_graph_node(turn) || !rift_check_read(turn, &content))
		return;
	const RiftDoc *doc = rift_doc_read(turn->scratch, turn->file->name, content, turn->task);
	const RiftNode *layout = rift_child(&doc->root, "node_layout");
	RIFT_EACH_NAMED (setting, layout, "value")
	{
		const RiftNode *value = rift_child(setting, "value");
		if (value && rift_str_is(rift_child_value(setting, "id"), "script"))
			rift_summary_use(&turn->file->summary, NULL, value->value, value->value_span);
	}
}

static void define_by_file_name(RiftFileCheck *turn, const char *kind)
{
	RiftStr stem = rift_path_stem(turn->file->file->path);
	rift_summary_define(&turn->file->summary, rift_kind_named(turn->check, kind), stem, (RiftSpan){0});
}

static void note_biome(RiftFileCheck *turn)
{
	define_by_file_name(turn, "biome");
}

/* A research node's name is also the key of its text. */
static void note_research(RiftFileCheck *turn)
{
	RiftSummary *summary = &turn->file->summary;
	const RiftNameKind *text_key = rift_kind_named(turn->check, "text_key");
	for (size_t i = 0; i < summary->definitions.count; i++)
		rift_summary_use(summary, text_key, summary->definitions.items[i].name, summary->definitions.items[i].span);
	define_by_file_name(turn, "research_tree");
}

/* With a `spawn_type`, a key is something else, such as a species. */
static void note_spawned_blueprints(RiftFileCheck *turn)
{
	const RiftNode *spawners = rift_child(rift_child(&turn->file->doc->root, "MissionDef"), "mission_object_spawners");
	const RiftNameKind *blueprint = rift_kind_named(turn->check, "blueprint");
	RIFT_EACH_CHILD (spawner, spawners)
	{
		const RiftNode *list = rift_child(spawner, "spawn_blueprints");
		RIFT_EACH_CHILD (entry, list)
			if (!entry->is_damaged && !rift_child(entry, "spawn_type"))
				rift_summary_use(&turn->file->summary, blueprint, entry->key, entry->key_span);
	}
}

static void check_entity_count(RiftFileCheck *turn)
{
	RiftDoc *doc = turn->file->doc;
	const RiftNode *stated = rift_child(&doc->root, "entity_count");
	int64_t count = (int64_t)rift_child_count(&doc->root) - 1, stated_count;
	if (doc->has_errors || doc->arms.count || !stated || !rift_parse_integer(stated->value, &stated_count) ||
	    stated_count == count)
		return;
	RiftStr right = rift_format(turn->scratch, "%lld", (long long)count);
	RiftDiagnostic *wrong =
	    rift_report(turn->task, RIFT_DIAG_ENTITY_COUNT, rift_value_place(doc, stated),
	                "`entity_count` is %.*s, but the scene has %s", RIFT_STR_ARG(stated->value), right.data);
	RiftSpan span;
	if (rift_text_span(doc, stated->value_span, stated->value, &span))
		rift_offer_fix(turn->task, wrong, span, right);
}

/* Elsewhere `""` means none, but a weapon with no projectile crashes the game. */
static void check_projectiles_in(RiftFileCheck *turn, const RiftNode *parent)
{
	RIFT_EACH_CHILD (node, parent)
	{
		if (!node->child)
			continue;
		bool is_weapon = rift_str_ends_with(node->key, RIFT_STR("WeaponComponent"));
		const RiftNode *ammo = is_weapon ? rift_child(node, "ammo_blueprint") : NULL;
		if (ammo && !ammo->value.size && !ammo->is_damaged)
			rift_report(turn->task, RIFT_DIAG_BLANK_REFERENCE, rift_value_place(turn->file->doc, ammo),
			            "a weapon with a blank `ammo_blueprint` crashes the game");
		if (rift_str_starts_with(node->key, RIFT_STR("Entity")) || rift_str_is(node->key, "children") ||
		    rift_str_is(node->key, "components"))
			check_projectiles_in(turn, node);
	}
}

static void check_projectiles(RiftFileCheck *turn)
{
	check_projectiles_in(turn, &turn->file->doc->root);
}

static void check_file(void *context, RiftFileCheck *turn)
{
	static const struct
	{
		const char *ending;
		bool needs_tree;
		void (*check)(RiftFileCheck *turn);
	} kinds[] = {
	    {".ent", true, rift_note_biome_lists},
	    {".ent", true, check_projectiles},
	    {".scene", true, check_entity_count},
	    {".lua", false, check_lua},
	    {".material", false, rift_check_ogre_script},
	    {".pu", false, rift_check_ogre_script},
	    {".ess", false, rift_check_ogre_script},
	    {".playlist", false, rift_check_ogre_script},
	    {".csv", false, rift_check_localization},
	    {".xml", false, check_graph_node},
	    {".logic", true, rift_check_logic_links},
	    {".mission", true, note_spawned_blueprints},
	    {".rt", true, note_research},
	    {".biome", true, note_biome},
	    {".manifest", true, rift_check_manifest},
	    {".png", false, rift_check_preview},
	};
	(void)context;
	for (size_t i = 0; i < RIFT_COUNT(kinds); i++)
		if (kinds[i].needs_tree == (turn->file->doc != NULL) &&
		    rift_path_has_extension(turn->file->file->path, kinds[i].ending))
			kinds[i].check(turn);
}

static void check_across_files(void *context, RiftCheck *check)
{
	(void)context;
	if (check->options.is_fragment)
		return;
	rift_check_biome_lists(check);
	rift_check_overrides(check);
}

RiftCheckHooks rift_riftbreaker_hooks(void)
{
	return (RiftCheckHooks){.on_file = check_file, .on_indexed = check_across_files};
}
