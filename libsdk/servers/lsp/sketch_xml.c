#include "servers/lsp/sketch.h"
#include "servers/lsp/text.h"

#define NAME_STOPS "<>/=\"'"

typedef struct Element
{
	RiftStr name;
	RiftNode *node;
	RiftBlockBuilder block;
} Element;

typedef struct Reader
{
	RiftSketcher sketcher;
	/* Those that are open. The first is the file. */
	Element elements[RIFT_MAX_DEPTH];
	size_t count;
} Reader;

static RiftStr rest_of(const RiftSketcher *sketcher)
{
	return rift_str_slice(sketcher->text, sketcher->at, SIZE_MAX);
}

static bool take(RiftSketcher *sketcher, const char *mark)
{
	bool is_there = rift_str_starts_with(rest_of(sketcher), rift_str(mark));
	sketcher->at += is_there ? strlen(mark) : 0;
	return is_there;
}

static void move_to(RiftSketcher *sketcher, const char *mark)
{
	RiftStr rest = rest_of(sketcher);
	sketcher->at += RIFT_MIN(rift_str_find(rest, rift_str(mark)), rest.size);
}

static void move_past(RiftSketcher *sketcher, const char *mark)
{
	move_to(sketcher, mark);
	take(sketcher, mark);
}

static void close_down_to(Reader *reader, size_t count)
{
	while (reader->count > count)
	{
		RiftNode *node = reader->elements[--reader->count].node;
		node->end = (uint32_t)reader->sketcher.at;
		node->has_block = node->child != NULL;
	}
}

static void read_attribute(RiftSketcher *sketcher, Element *element)
{
	RiftNode *attribute = rift_sketch_node(sketcher, rift_sketch_word(sketcher, NAME_STOPS));
	if (rift_sketch_peek(sketcher) == '=' && take(sketcher, "="))
	{
		bool is_quoted = rift_sketch_peek(sketcher) == '"' || rift_sketch_peek(sketcher) == '\'';
		rift_sketch_value(attribute, is_quoted ? rift_sketch_quoted(sketcher, false, "/>")
		                                       : rift_sketch_word(sketcher, NAME_STOPS));
	}
	if (rift_str_is(attribute->key, "_key"))
		element->node->key = attribute->value;
	else if (rift_str_is(attribute->key, "_value"))
		rift_sketch_value(element->node, (RiftToken){attribute->value, attribute->value_span});
	else
		rift_block_add(&element->block, attribute);
}

/* False for a tag that closes itself, and for one that is not finished, so that it swallows none of its neighbours. */
static bool read_attributes(RiftSketcher *sketcher, Element *element)
{
	for (char next; (next = rift_sketch_peek(sketcher)) != '\0' && next != '<' && !take(sketcher, "/>");)
	{
		if (take(sketcher, ">"))
			return true;
		if (strchr(NAME_STOPS, next))
			sketcher->at++;
		else
			read_attribute(sketcher, element);
	}
	return false;
}

static void read_start_tag(Reader *reader)
{
	RiftToken name = rift_sketch_word(&reader->sketcher, NAME_STOPS);
	if (reader->count == RIFT_MAX_DEPTH || (reader->count == 1 && rift_str_is(name.text, "riftmod")))
	{
		move_past(&reader->sketcher, ">");
		return;
	}
	RiftNode *node =
	    rift_block_add(&reader->elements[reader->count - 1].block, rift_sketch_node(&reader->sketcher, name));
	Element *element = &reader->elements[reader->count++];
	*element = (Element){name.text, node, {&node->child}};
	if (!read_attributes(&reader->sketcher, element))
		close_down_to(reader, reader->count - 1);
}

static void read_end_tag(Reader *reader)
{
	RiftStr name = rift_sketch_word(&reader->sketcher, NAME_STOPS).text;
	take(&reader->sketcher, ">");
	size_t match = reader->count - 1;
	while (match && !rift_str_equal(reader->elements[match].name, name))
		match--;
	if (match)
		close_down_to(reader, match);
}

static void read_text(Reader *reader)
{
	RiftSketcher *sketcher = &reader->sketcher;
	size_t start = sketcher->at;
	move_to(sketcher, "<");
	RiftStr text = rift_str_trim(rift_str_slice(sketcher->text, start, sketcher->at));
	if (reader->count > 1)
		rift_sketch_value(reader->elements[reader->count - 1].node,
		                  (RiftToken){text, rift_span_from(start, start + text.size)});
}

void rift_sketch_xml(RiftDoc *doc)
{
	doc->root.child = NULL;
	Reader reader = {{.text = doc->source.text, .arena = doc->source.arena}, {{.block = {&doc->root.child}}}, 1};
	RiftSketcher *sketcher = &reader.sketcher;
	while (rift_sketch_peek(sketcher))
		if (take(sketcher, "<!--"))
			move_past(sketcher, "-->");
		else if (take(sketcher, "<?") || take(sketcher, "<!"))
			move_past(sketcher, ">");
		else if (take(sketcher, "</"))
			read_end_tag(&reader);
		else if (take(sketcher, "<"))
			read_start_tag(&reader);
		else
			read_text(&reader);
	close_down_to(&reader, 1);
}
