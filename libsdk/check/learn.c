#include "check/learn.h"

#include "base/buffer.h"
#include "base/path.h"
#include "base/utf8.h"
#include "check/sightings.h"

/* One for each thread. */
typedef struct Notebook
{
	RiftArena arena;
	RiftSightings sightings;
	RiftTable indices;
	RiftBuffer key;
} Notebook;

struct RiftLearner
{
	const RiftSchema *known;
	RiftTask *task;
	Notebook *notebooks;
};

typedef struct Lesson
{
	const RiftSchema *known;
	Notebook *notebook;
	RiftDoc *doc;
	RiftArena *scratch;
	RiftValues values;
} Lesson;

static void learn_block(Lesson *lesson, const RiftBlock *known, RiftStr name, const RiftNode *node);

static bool is_identifier(RiftStr text)
{
	for (size_t i = 0; i < text.size; i++)
		if (!rift_is_letter(text.data[i]) && text.data[i] != '_' && !(i && rift_is_digit(text.data[i])))
			return false;
	return text.size > 0;
}

/* The pointer holds until the next is asked for. */
static RiftSighting *sighting_of(Notebook *notebook, RiftSightingKind kind, RiftStr owner, RiftStr name)
{
	RiftArena *arena = notebook->key.arena = &notebook->arena;
	notebook->key.size = 0;
	rift_append_char(&notebook->key, (char)kind);
	rift_append_str(&notebook->key, owner);
	rift_append_char(&notebook->key, '\n');
	rift_append_str(&notebook->key, name);
	size_t index = rift_table_get(&notebook->indices, rift_buffer_text(&notebook->key));
	if (index != RIFT_NONE)
		return &notebook->sightings.items[index];
	RiftStr key = rift_str_copy(arena, rift_buffer_text(&notebook->key));
	rift_table_add(arena, &notebook->indices, key, notebook->sightings.count);
	RIFT_PUSH(arena, &notebook->sightings,
	          (RiftSighting){.kind = kind,
	                         .owner = rift_str_slice(key, 1, 1 + owner.size),
	                         .name = rift_str_slice(key, 2 + owner.size, key.size)});
	return &notebook->sightings.items[notebook->sightings.count - 1];
}

static void add_word(RiftArena *arena, RiftSighting *sighting, RiftStr word)
{
	for (size_t i = 0; i < sighting->words.count; i++)
		if (rift_str_equal(sighting->words.items[i], word))
			return;
	if (sighting->words.count <= RIFT_MOST_LEARNED_WORDS)
		RIFT_PUSH(arena, &sighting->words, rift_str_copy(arena, word));
}

static unsigned shape_of(const RiftNode *node)
{
	double parts[4];
	int64_t microseconds;
	RiftStr text = node->value;
	size_t part_count = node->child || text.size ? rift_node_vector(node, parts, 4) : 0;
	if (node->child)
		return part_count ? RIFT_SEEN_VECTOR : text.size ? RIFT_SEEN_BLOCK | RIFT_SEEN_LABEL : RIFT_SEEN_BLOCK;
	if (!text.size)
		return 0;
	if (part_count)
		return part_count == 1 ? RIFT_SEEN_NUMBER : RIFT_SEEN_VECTOR;
	if (rift_str_is(text, "true") || rift_str_is(text, "false"))
		return RIFT_SEEN_SWITCH;
	if (rift_parse_duration(text, &microseconds))
		return RIFT_SEEN_DURATION;
	for (RiftStr word; rift_str_split(&text, '|', &word);)
		if (!is_identifier(word))
			return RIFT_SEEN_TEXT;
	return RIFT_SEEN_WORDS;
}

/* A key with a capital names a class, which is one block wherever it stands. */
static bool is_class_name(const RiftSchema *known, RiftStr key)
{
	for (size_t i = 0; i < known->enums.count; i++)
		if (rift_str_equal(known->enums.items[i]->name, key))
			return false;
	return key.data[0] >= 'A' && key.data[0] <= 'Z';
}

static void learn_new_field(Lesson *lesson, RiftStr owner, const RiftNode *node, bool is_repeated)
{
	RiftArena *arena = &lesson->notebook->arena;
	RiftSighting *sighting = sighting_of(lesson->notebook, RIFT_SIGHTED_FIELD, owner, node->key);
	unsigned shape = shape_of(node);
	sighting->count++;
	sighting->shapes |= shape | (is_repeated ? RIFT_SEEN_REPEATED : 0);
	for (RiftStr rest = node->value, word; shape == RIFT_SEEN_WORDS && rift_str_split(&rest, '|', &word);)
		add_word(arena, sighting, word);
	if (!(shape & RIFT_SEEN_BLOCK))
		return;
	if (!sighting->block.size)
		sighting->block = is_class_name(lesson->known, node->key)
		                      ? sighting->name
		                      : rift_format(arena, "%.*s.%.*s", RIFT_STR_ARG(owner), RIFT_STR_ARG(node->key));
	learn_block(lesson, rift_schema_block(lesson->known, sighting->block), sighting->block, node);
}

static void learn_words(Lesson *lesson, const RiftEnum *enumeration, RiftStr text)
{
	for (RiftStr word; rift_str_split(&text, '|', &word);)
	{
		size_t i = 0;
		while (i < enumeration->words.count && !rift_str_equal(enumeration->words.items[i], word))
			i++;
		if (i == enumeration->words.count && is_identifier(word))
			sighting_of(lesson->notebook, RIFT_SIGHTED_WORD, enumeration->name, word);
	}
}

static void note_misfit(Lesson *lesson, const RiftBlock *block, const RiftField *field, unsigned shape)
{
	if (field == block->entries)
		return;
	RiftSighting *sighting = sighting_of(lesson->notebook, RIFT_SIGHTED_FIELD, block->name, field->name);
	sighting->shapes |= RIFT_SEEN_MISFIT | shape;
	sighting->count++;
}

static void learn_known_field(Lesson *lesson, const RiftBlock *block, const RiftField *field, const RiftNode *node)
{
	lesson->values.count = 0;
	if (field->type == RIFT_TYPE_BLOCK)
	{
		const RiftBlock *inner = field->classes.count ? rift_blocks_find(&field->classes, node->value) : field->block;
		if (inner)
			learn_block(lesson, inner, inner->name, node);
	}
	else if (field->enumeration && !node->child)
		learn_words(lesson, field->enumeration, node->value);
	else if (!rift_field_read(field, lesson->doc, node, lesson->scratch, &lesson->values, NULL))
		note_misfit(lesson, block, field, shape_of(node));
}

static void learn_component(Lesson *lesson, const RiftNode *node)
{
	RiftStr name = sighting_of(lesson->notebook, RIFT_SIGHTED_COMPONENT, node->key, RIFT_STR(""))->owner;
	learn_block(lesson, rift_schema_block(lesson->known, name), name, node);
}

static void learn_block(Lesson *lesson, const RiftBlock *known, RiftStr name, const RiftNode *node)
{
	RiftTable new_keys = {0};
	RIFT_EACH_CHILD (child, node)
	{
		const RiftField *field = known ? rift_block_field(known, child->key) : NULL;
		if (known && (child->is_damaged || (!field && !known->entries && !is_identifier(child->key))))
			continue;
		if (known && (field || known->entries))
			learn_known_field(lesson, known, field ? field : known->entries, child);
		else if (!is_identifier(child->key))
			sighting_of(lesson->notebook, RIFT_SIGHTED_FIELD, name, RIFT_STR("*"));
		else if (known && known->takes_components && !child->value.size && is_class_name(lesson->known, child->key))
			learn_component(lesson, child);
		else
			learn_new_field(lesson, name, child, !rift_table_add_new(lesson->scratch, &new_keys, child->key));
	}
}

static void learn_file(void *context, RiftFileCheck *turn)
{
	RiftLearner *learner = context;
	Lesson lesson = {learner->known, &learner->notebooks[turn->worker], turn->file->doc, turn->scratch, {0}};
	if (lesson.doc)
	{
		learn_block(&lesson, turn->file->top, turn->file->top->name, &lesson.doc->root);
		return;
	}
	RiftSyntax syntax = rift_syntax_of(turn->file->name);
	RiftStr content, ending = rift_utf8_lower(turn->scratch, rift_path_extension(turn->file->name));
	if (learner->known->tops.count || syntax == RIFT_SYNTAX_NONE || syntax == RIFT_SYNTAX_OGRE ||
	    !rift_check_read(turn, &content))
		return;
	lesson.doc = rift_doc_read(turn->scratch, turn->file->name, content, turn->task);
	/* The three syntaxes are one language. */
	bool is_common = syntax != RIFT_SYNTAX_ENT || rift_str_is(ending, ".ent");
	RiftStr top = is_common ? RIFT_STR("File") : rift_format(turn->scratch, "File_%s", ending.data + 1);
	sighting_of(lesson.notebook, RIFT_SIGHTED_ENDING, top, ending);
	learn_block(&lesson, NULL, top, &lesson.doc->root);
}

RiftLearner *rift_learner_new(const RiftSchema *known, RiftTask *task)
{
	RiftLearner *learner = RIFT_NEW(&task->arena, RiftLearner, 1);
	*learner = (RiftLearner){known, task, RIFT_NEW(&task->arena, Notebook, task->jobs)};
	return learner;
}

RiftCheckHooks rift_learner_hooks(RiftLearner *learner)
{
	return (RiftCheckHooks){.context = learner, .on_file = learn_file};
}

static void merge_into(Notebook *whole, const RiftSighting *part)
{
	RiftSighting *sighting = sighting_of(whole, part->kind, part->owner, part->name);
	sighting->shapes |= part->shapes;
	sighting->count += part->count;
	sighting->block = part->block.size ? part->block : sighting->block;
	for (size_t i = 0; i < part->words.count; i++)
		add_word(&whole->arena, sighting, part->words.items[i]);
}

RiftStr rift_learner_finish(RiftLearner *learner)
{
	Notebook *notebooks = learner->notebooks;
	for (size_t worker = 1; worker < learner->task->jobs; worker++)
		for (size_t i = 0; i < notebooks[worker].sightings.count; i++)
			merge_into(notebooks, &notebooks[worker].sightings.items[i]);
	RiftStr text = rift_write_sightings(&learner->task->arena, learner->known, &notebooks->sightings);
	for (size_t worker = 0; worker < learner->task->jobs; worker++)
		rift_arena_free(&notebooks[worker].arena);
	return text;
}
