/* For each of the game's research trees, a file that extends it with a node for each rarity. */
#include "games/riftbreaker/weapon.h"

#define USUAL_CATEGORY "gui/menu/research/category_weapons_equipment"
/* Between two nodes, in the tree's units. */
#define STEP 72

typedef struct StockNode
{
	const RiftNode *node;
	RiftStr category;
} StockNode;

typedef struct Tree
{
	RiftWeapon *weapon;
	const RiftDoc *doc;
	RIFT_ARRAY(StockNode) stock;
	RiftStr category;
	double position[2];
} Tree;

static const RiftMerged *research_of(const RiftWeaponTier *tier)
{
	return rift_merged_child(tier->item, "Research");
}

static void list_stock(Tree *tree)
{
	const RiftNode *research = tree->doc ? rift_child(&tree->doc->root, "Research") : NULL;
	RIFT_EACH_NAMED (category, rift_child(research, "categories"), "ResearchTree")
		RIFT_EACH_NAMED (node, rift_child(category, "nodes"), "ResearchNode")
			RIFT_PUSH(tree->weapon->arena, &tree->stock, (StockNode){node, rift_child_value(category, "category")});
}

static const RiftNode *node_awarding(const Tree *tree, RiftStr blueprint)
{
	for (size_t i = 0; i < tree->stock.count; i++)
		RIFT_EACH_NAMED (award, rift_child(tree->stock.items[i].node, "research_awards"), "ResearchAward")
			if (rift_str_equal(rift_child_value(award, "blueprint"), blueprint))
				return tree->stock.items[i].node;
	return NULL;
}

/* Unless the item says where, each weapon gets a row of its own below all that the game has. */
static void find_position(Tree *tree)
{
	RiftStr given = rift_merged_value(research_of(tree->weapon->tiers), "position");
	if (given.size && rift_node_vector(&(RiftNode){.value = given, .value_count = 2}, tree->position, 2))
		return;
	for (size_t i = 0; i < tree->stock.count; i++)
	{
		const RiftNode *position = rift_child(tree->stock.items[i].node, "position");
		double at[2] = {0};
		if (position && rift_str_equal(tree->stock.items[i].category, tree->category) &&
		    rift_node_vector(position, at, 2))
			tree->position[1] = RIFT_MAX(tree->position[1], at[1]);
	}
	tree->position[1] += STEP * (double)(tree->weapon->number + 1);
}

static void add_requirement(const Tree *tree, RiftEdit *list, RiftStr name, const RiftPlace *cause)
{
	RiftArena *arena = tree->weapon->arena;
	RiftStr category = tree->category;
	for (size_t i = 0; i < tree->stock.count; i++)
		if (rift_str_equal(rift_child_value(tree->stock.items[i].node, "research_name"), name))
			category = tree->stock.items[i].category;
	RiftEdit *requirement = rift_edit_add(arena, list, "ResearchNodeRequirement");
	rift_edit_put(arena, requirement, "research_name", name, cause);
	rift_edit_put(arena, requirement, "research_category", category, NULL);
}

static RiftStr node_name(const RiftWeapon *weapon, const RiftWeaponTier *tier)
{
	return rift_format(weapon->arena, "gui/menu/research/name/%s", tier->stem.data);
}

static void put_requirements(const Tree *tree, const RiftWeaponTier *tier, RiftEdit *list, const RiftNode *base)
{
	const RiftWeapon *weapon = tree->weapon;
	if (tier > weapon->tiers)
		add_requirement(tree, list, node_name(weapon, tier - 1), NULL);
	RIFT_EACH_MERGED_NAMED (required, research_of(tier), "requires")
		add_requirement(tree, list, required->value, rift_weapon_cause(weapon, required));
	if (base && !rift_merged_child(research_of(tier), "requires"))
		add_requirement(tree, list, rift_child_value(base, "research_name"), NULL);
}

static void put_costs(const Tree *tree, const RiftWeaponTier *tier, RiftEdit *list, const RiftNode *base)
{
	rift_weapon_costs(tree->weapon, list, research_of(tier));
	RIFT_EACH_NAMED (cost, list->child ? NULL : rift_child(base, "research_costs"), "ResearchCost")
		rift_edit_insert(list, rift_edit_from(tree->weapon->arena, tree->doc, cost), NULL);
}

static const RiftMerged *title_of(const RiftWeaponTier *tier)
{
	const RiftMerged *own = rift_merged_child(research_of(tier), "name");
	return own ? own : rift_merged_child(tier->item, "name");
}

/* A title that the lowest rarity has too gets a numeral, which needs no translation. */
static void put_name(RiftWeapon *weapon, const RiftWeaponTier *tier, RiftEdit *node)
{
	static const char *const numerals[RARITY_COUNT] = {"", " II", " III", " IV"};
	bool is_repeat = rift_str_equal(title_of(tier)->value, title_of(weapon->tiers)->value);
	rift_weapon_text(weapon, node_name(weapon, tier), title_of(tier), numerals[is_repeat ? tier - weapon->tiers : 0]);
	rift_edit_put(weapon->arena, node, "research_name", node_name(weapon, tier), weapon->place);
}

static void add_node(const Tree *tree, const RiftWeaponTier *tier, RiftEdit *nodes)
{
	RiftWeapon *weapon = tree->weapon;
	RiftArena *arena = weapon->arena;
	const RiftNode *base = node_awarding(tree, tier->base_carried);
	RiftEdit *node = rift_edit_add(arena, nodes, "ResearchNode");
	rift_edit_add(arena, node, "research_flags");
	rift_edit_add(arena, node, "requirement_tooltip");
	put_requirements(tree, tier, rift_edit_add(arena, node, "requirements"), base);
	put_name(weapon, tier, node);
	put_costs(tree, tier, rift_edit_add(arena, node, "research_costs"), base);
	rift_edit_add(arena, node, "research_scripts");
	RiftEdit *position = rift_edit_add(arena, node, "position");
	double x = tree->position[0] + STEP * (double)(tier - weapon->tiers);
	rift_edit_put(arena, position, "x", rift_format(arena, "%.3f", x), NULL);
	rift_edit_put(arena, position, "y", rift_format(arena, "%.3f", tree->position[1]), NULL);
	RiftEdit *award = rift_edit_add(arena, rift_edit_add(arena, node, "research_awards"), "ResearchAward");
	rift_edit_put(arena, award, "blueprint", tier->carried, NULL);
	rift_edit_put(arena, award, "is_visible", RIFT_STR("1"), NULL);
	rift_edit_put(arena, node, "icon", tier->menu_icon, NULL);
}

static void write_tree(RiftWeapon *weapon, RiftStr name, const RiftPlace *cause)
{
	RiftArena *arena = weapon->arena;
	const RiftMerged *category = rift_merged_child(research_of(weapon->tiers), "category");
	Tree tree = {weapon, rift_stock_research(weapon->stock, name),
	             .category = category ? category->value : RIFT_STR(USUAL_CATEGORY)};
	list_stock(&tree);
	find_position(&tree);
	RiftEdit root = {0};
	RiftEdit *research = rift_edit_add(arena, &root, "Research");
	RiftEdit *branch = rift_edit_add(arena, rift_edit_add(arena, research, "categories"), "ResearchTree");
	rift_edit_put(arena, branch, "category", tree.category, category ? rift_weapon_cause(weapon, category) : NULL);
	RiftEdit *nodes = rift_edit_add(arena, branch, "nodes");
	for (size_t i = 0; i < weapon->tier_count; i++)
		add_node(&tree, &weapon->tiers[i], nodes);
	rift_edit_put(arena, research, "base_research", name, cause);
	rift_weapon_file(weapon, "scripts/research/", rift_format(arena, "_%s.rt", rift_plain_id(arena, name).data).data,
	                 &root);
}

void rift_write_weapon_research(RiftWeapon *weapon)
{
	const RiftMerged *research = research_of(weapon->tiers);
	RIFT_EACH_MERGED_NAMED (tree, research, "tree")
		write_tree(weapon, tree->value, rift_weapon_cause(weapon, tree));
	if (rift_merged_child(research, "tree"))
		return;
	write_tree(weapon, RIFT_STR("research_tree"), weapon->place);
	if (!weapon->making->packs || rift_stock_research(weapon->stock, RIFT_STR("research_tree_survival")))
		write_tree(weapon, RIFT_STR("research_tree_survival"), weapon->place);
}
