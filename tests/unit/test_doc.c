#include "support/spans.h"
#include "support/text.h"
#include "support/unit.h"

static const char *const same_item[][2] = {
    {"a.ent", "Item\n{\n\tid \"a&b\"\n\tsteam 18446744073709551615\n\toffset 0 -1.5 2\n\ttag x\n\ttag \"y z\"\n\tCost\n"
              "\tvolume \"Ball\" { r 2 }\n\t\"a/b\" 1\n}\nItem { id c }"},
    {"a.json",
     "{\"$schema\": \"x\", \"Item\": [{\"id\": \"a\\u0026b\", \"steam\": 18446744073709551615, \"//\": \"note\","
     "\"offset\": [0, -1.5, 2], \"tag\": [\"x\", \"y z\"], \"none\": [], \"Cost\": null,"
     "\"volume\": {\"r\": 2, \"$value\": \"Ball\"}, \"a/b\": 1}, {\"id\": \"c\"}]}"},
    {"a.xml", "<?xml version='1.0' encoding='utf-16'?><riftmod xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' "
              "xsi:noNamespaceSchemaLocation='x'><Item id='a&amp;b' xmlns:q='q' steam=\"18446744073709551615\">"
              "<offset> 0 -1.5 2 </offset><!-- <tag/> --><tag>x</tag><tag><![CDATA[y]]> z</tag><Cost/>"
              "<volume _value='Ball' r='2'/><e _key='a/b'>1</e></Item><Item id='c'/></riftmod>"}};

#define SAME_TREE \
	"Item(id=a&b, steam=18446744073709551615, offset=0 -1.5 2, tag=x, tag=y z, Cost, volume=Ball(r=2), a/b=1), " \
	"Item(id=c)"

static RiftStr written(const RiftDoc *doc, RiftSpan span)
{
	return rift_str_slice(doc->source.text, span.offset, span.offset + span.length);
}

static void three_syntaxes_in_four_encodings_give_one_tree(void **state)
{
	RiftTask *task = *state;
	for (size_t i = 0; i < RIFT_COUNT(same_item); i++)
		for (RiftEncoding encoding = RIFT_PLAIN; encoding <= RIFT_UTF16_BIG; encoding++)
		{
			RiftStr bytes =
			    rift_padded_copy(&task->arena, rift_text_encode(&task->arena, rift_str(same_item[i][1]), encoding));
			RiftDoc *doc = rift_doc_read(&task->arena, rift_str(same_item[i][0]), bytes, task);
			assert_str(take_findings(task), "");
			assert_str(outline(task, doc), SAME_TREE);
			assert_int_equal(doc->encoding, encoding);
		}
}

static void utf16_is_whole_and_what_is_no_text_is_named(void **state)
{
	RiftTask *task = *state;
	RiftStr bytes = RIFT_STR("\xFF\xFE\xE9\x00\x3D\xD8\x00\xDE");
	RiftEncoding encoding;
	RiftStr text = rift_text_decode(&task->arena, bytes, &encoding);
	assert_str(text, "\xC3\xA9\xF0\x9F\x98\x80");
	assert_true(rift_str_equal(rift_text_encode(&task->arena, text, encoding), bytes));
	rift_doc_read(&task->arena, RIFT_STR("a.ent"), rift_padded_copy(&task->arena, RIFT_STR("a\0 \0b\0")), task);
	assert_str(take_findings(task), "0:0 not-text");
	bytes = RIFT_STR("\xEF\xBB\xBF// a\rb 2\r");
	text = rift_text_decode(&task->arena, bytes, &encoding);
	assert_str(text, "// a\nb 2\n");
	assert_true(rift_str_equal(rift_text_encode(&task->arena, text, encoding), bytes));
}

static void spans_cover_what_was_written(void **state)
{
	static const char *const ids[] = {"\"a&b\"", "\"a\\u0026b\"", "'a&amp;b'"};
	static const char *const offsets[] = {"0 -1.5 2", "[0, -1.5, 2]", "0 -1.5 2"};
	for (size_t i = 0; i < RIFT_COUNT(same_item); i++)
	{
		RiftDoc *doc = read_text(*state, same_item[i][0], same_item[i][1]);
		const RiftNode *item = rift_child(&doc->root, "Item");
		assert_str(written(doc, rift_child(item, "id")->value_span), ids[i]);
		assert_str(written(doc, rift_child(item, "offset")->value_span), offsets[i]);
		assert_str(written(doc, rift_child(item, "steam")->key_span), i == 1 ? "\"steam\"" : "steam");
		assert_int_equal(doc->source.text.data[item->end - 1], i == 2 ? '>' : '}');
	}
}

static void the_whole_brace_grammar_is_read(void **state)
{
	RiftDoc *doc =
	    read_text(*state, "a.ent",
	              "// \"{\nA // c\r\n\r\n{\r\n\ta string:\"{x} // y\"\n\tb string: \"x\"// d\n\tc float::\"15\"\n"
	              "\t-2,3 if_0###true IntData[0]\n\td \"int:'2'\"\n\te \"p\"\t\"q r\"\n}f a/b");
	assert_str(take_findings(*state), "");
	assert_str(outline(*state, doc),
	           "A(a={x} // y, b=x, c=15, -2,3=if_0###true IntData[0], d=int:'2', e=p q r), f=a/b");
	assert_int_equal(rift_child(doc->root.child, "c")->type, RIFT_TYPED_FLOAT);
	assert_int_equal(doc->comments.count, 3);
	assert_str(written(doc, doc->comments.items[1]), "// c");
}

static void arms_of_one_ifdef_exclude_each_other(void **state)
{
	RiftDoc *doc =
	    read_text(*state, "a.ent", "a\n#ifdef x\nb\n#ifdef y\nc\n#endif\n\t#else\nd\n#endif\n#ifdef z\ne\n#endif");
	const RiftNode *a = doc->root.child, *b = a->next, *c = b->next, *d = c->next, *e = d->next;
	assert_true(rift_nodes_exclusive(doc, b, d) && rift_nodes_exclusive(doc, d, c));
	assert_false(rift_nodes_exclusive(doc, a, d) || rift_nodes_exclusive(doc, b, c) || rift_nodes_exclusive(doc, d, e));
	read_text(*state, "a.ent", "#endif\n#ifdef x\na\n");
	assert_str(take_findings(*state), "1:1 unpaired-ifdef, 2:1 unpaired-ifdef");
}

static void ogre_headers_come_apart(void **state)
{
	RiftTask *task = *state;
	RiftDoc *doc = read_text(task, "a.material", "/* a\n{ */\nmaterial gui/a: \"gui/b\"\n{\n}\n");
	RiftTokens tokens = rift_node_tokens(&task->arena, doc, doc->root.child);
	assert_str(take_findings(task), "");
	assert_int_equal(tokens.count, 3);
	assert_str(tokens.items[0].text, "gui/a");
	assert_str(tokens.items[2].text, "gui/b");
}

static void vectors_and_lists_take_every_form(void **state)
{
	RiftTask *task = *state;
	RiftDoc *doc = read_text(
	    task, "a.ent", "v \"1 2 3\"\nv 1,2,3\nv 1, 2, 3\nv { x 1\nz 3 }\nl a b\nl \"c d\"\nl { e\nString f }\nw 1 x");
	RIFT_EACH_NAMED (node, &doc->root, "v")
	{
		double numbers[3] = {0, 2, 0};
		assert_int_equal(rift_node_vector(node, numbers, 3), 3);
		assert_true(numbers[0] == 1 && numbers[1] == 2 && numbers[2] == 3);
	}
	assert_int_equal(rift_node_vector(rift_child(&doc->root, "w"), (double[3]){0}, 3), 0);
	RiftTokens list = rift_child_list(&task->arena, doc, &doc->root, "l");
	assert_int_equal(list.count, 5);
	assert_str(list.items[2].text, "c d");
	assert_str(list.items[4].text, "f");
}

static void json_and_xml_faults_name_their_cause(void **state)
{
	static const char *const cases[][4] = {
	    {"a.json", "{\"a\": [1, 2,]}", "1:12 json-syntax", "no entry follows"},
	    {"a.json", "{\"a\": 1,\n}", "1:8 json-syntax", "no entry follows"},
	    {"a.json", "{\n// c\n\"a\": 1}", "2:1 json-syntax", "no comments"},
	    {"a.json", "{\"a\": \xE2\x80\x9Cx\xE2\x80\x9D}", "1:7 json-syntax", "typographic"},
	    {"a.json", "{\"a\": \"icons\\axe.png\"}", "1:13 json-syntax", "backslash"},
	    {"a.json", "{\"a\": 1\n\"b\": 2}", "1:8 json-syntax", "comma is missing"},
	    {"a.json", "{\"a\": \"x,\n\"b\": 2}", "1:7 json-syntax", "not closed"},
	    {"a.json", "{\"a\": 1,5}", "1:8 json-syntax", "decimal comma"},
	    {"a.json", "{a: 1}", "1:2 json-syntax", "key in quotes"},
	    {"a.json", "{\"a\": True}", "1:7 json-syntax", "a value must"},
	    {"a.json", "{\"a\": {\"b\": 1}", "1:1 json-syntax", "never closed"},
	    {"a.json", "{\"a\": 1.2.3}", "1:7 json-syntax", "a value must"},
	    {"a.json", "{\"a\": \"icons\\rifle.png\"}", "1:13 json-syntax", "backslash"},
	    {"a.json", "{}}", "1:3 json-syntax", "more text"},
	    {"a.json", "", "1:1 json-syntax", "empty"},
	    {"a.json", "{\"a\": \"\xE9\"}", "1:8 not-utf8", "code page"},
	    {"a.xml", "<a b=\"1 < 2\"/>", "1:9 xml-syntax", "&lt;"},
	    {"a.xml", "<a>\nx & y</a>", "2:4 xml-syntax", "&amp;"},
	    {"a.xml", "<a/>\n<a/>", "2:1 xml-syntax", "<riftmod>"},
	    {"a.xml", "<a b=\xE2\x80\x9Cx\xE2\x80\x9D/>", "1:6 xml-syntax", "typographic"},
	    {"a.xml", "<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>", "1:9 xml-syntax", "DOCTYPE"},
	    {"a.xml", "<a b='\xE9'/>", "1:7 not-utf8", "code page"}};
	RiftTask *task = *state;
	for (size_t i = 0; i < RIFT_COUNT(cases); i++)
	{
		assert_true(read_text(task, cases[i][0], cases[i][1])->is_unread);
		const RiftDiagnostic *fault = task->diagnostics.items[0];
		RiftStr text = rift_format(&task->arena, "%.*s %.*s", RIFT_STR_ARG(fault->message), RIFT_STR_ARG(fault->help));
		assert_str(take_findings(task), cases[i][2]);
		if (!strstr(text.data, cases[i][3]))
			fail_msg("%s: %s", cases[i][1], text.data);
	}
}

static void json_and_xml_are_read_on_past_a_slip(void **state)
{
	RiftTask *task = *state;
	assert_true(
	    read_text(task, "a.json",
	              "{\n// a \"quote\n\"a\": 1\n\"b\": [1, 2,],\n/* {\n*/ \"c\": \"x\\y\\z.png\",\n\"d\": two words,\n}")
	        ->is_unread);
	assert_str(take_findings(task), "2:1 json-syntax, 3:7 json-syntax, 4:11 json-syntax, 5:1 json-syntax, "
	                                "6:11 json-syntax, 7:6 json-syntax, 7:15 json-syntax");
	read_text(task, "a.xml", "<a>\nx & y\n<b c='1' c='2'/>\n&nbsp;\n<d></e>\n<f></a>");
	assert_int_equal(task->diagnostics.count, 4);
}

/* After the first fault the cursor is a tag ahead of libxml2, and so meets the comment first. */
static void xml_cut_short_in_a_comment_is_not_read_past_its_end(void **state)
{
	static const char text[] = "<t> f<rifmod xmlns:.sc=\"ht\"><tI >ct_p\0\x02\xAB$f-18\"\xCF><!-";
	RiftTask *task = *state;
	read_and_check_spans(task, RIFT_SYNTAX_XML, (RiftStr){text, sizeof text - 1});
	assert_true(rift_task_failed(task));
}

static void xml_in_a_declared_code_page_is_decoded(void **state)
{
	assert_str(outline(*state, read_text(*state, "a.xml", "<?xml version='1.0' encoding='ISO-8859-1'?><a b='\xE9'/>")),
	           "a(b=\xC3\xA9)");
}

static void large_json_is_read_in_pieces(void **state)
{
	RiftTask *task = *state;
	RiftBuffer text = {.arena = &task->arena};
	rift_append(&text, "{\"Scene\": {\"Place\": [");
	for (int i = 0; i < 3000; i++)
		rift_append_format(&text, "%s{\"at\": [%d, 0, 1]}\n", i ? "," : "", i);
	rift_append(&text, "], \"n\\u0061me\": \"end\"}}");
	const RiftNode *scene = read_text(task, "a.json", rift_buffer_text(&text).data)->root.child;
	assert_int_equal(rift_child_count(scene), 3001);
	assert_str(rift_child_value(scene, "name"), "end");
}

static void nesting_past_the_limit_is_refused(void **state)
{
	static const char *const cases[][2] = {{"a.ent", "a {\n"}, {"a.json", "{\"a\":"}, {"a.xml", "<a>"}};
	RiftTask *task = *state;
	for (size_t i = 0; i < RIFT_COUNT(cases); i++)
	{
		RiftBuffer text = {.arena = &task->arena};
		for (int level = 0; level < 2 * RIFT_MAX_DEPTH; level++)
			rift_append(&text, cases[i][1]);
		assert_true(read_text(task, cases[i][0], rift_buffer_text(&text).data)->is_unread);
		assert_true(rift_str_ends_with(take_findings(task), RIFT_STR("over-limit")));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(three_syntaxes_in_four_encodings_give_one_tree),
	    TASK_TEST(utf16_is_whole_and_what_is_no_text_is_named),
	    TASK_TEST(spans_cover_what_was_written),
	    TASK_TEST(the_whole_brace_grammar_is_read),
	    TASK_TEST(arms_of_one_ifdef_exclude_each_other),
	    TASK_TEST(ogre_headers_come_apart),
	    TASK_TEST(vectors_and_lists_take_every_form),
	    TASK_TEST(json_and_xml_faults_name_their_cause),
	    TASK_TEST(json_and_xml_are_read_on_past_a_slip),
	    TASK_TEST(xml_cut_short_in_a_comment_is_not_read_past_its_end),
	    TASK_TEST(xml_in_a_declared_code_page_is_decoded),
	    TASK_TEST(large_json_is_read_in_pieces),
	    TASK_TEST(nesting_past_the_limit_is_refused),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
