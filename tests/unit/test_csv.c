#include "doc/csv.h"
#include "support/text.h"
#include "support/unit.h"

static RiftCsv *read_table(RiftTask *task, RiftCsvDialect dialect, const char *text)
{
	return rift_csv_read(&task->arena, dialect, RIFT_STR("a.csv"), rift_padded_copy(&task->arena, rift_str(text)),
	                     task);
}

/* With `|` between cells, `/` between rows, and each number in its plain form. */
static RiftStr cells_of(RiftTask *task, RiftCsv *csv)
{
	RiftBuffer out = {.arena = &task->arena};
	for (size_t i = 0; i <= csv->rows.count; i++)
	{
		RiftCsvRow row = i ? csv->rows.items[i - 1] : csv->header;
		for (size_t column = 0; column < row.count; column++)
		{
			RiftStr text;
			rift_csv_number(csv, row.cells[column], &text, task);
			rift_append_format(&out, "%s%.*s", column ? "|" : i ? "/" : "", RIFT_STR_ARG(text));
		}
	}
	return rift_buffer_text(&out);
}

static void every_way_of_saving_gives_one_table(void **state)
{
	static const char *const texts[] = {
	    "id,name,mass\naxe,\"Axe, \"\"big\"\"\",1.5\nlog,,1200\n",
	    "\xEF\xBB\xBFid;name;mass\r\naxe;\"Axe, \"\"big\"\"\";1,5\r\n;;\r\n\r\nlog;;1.200",
	    "sep=|\nid|name|mass\naxe|Axe, \"big\"|1.5\nlog||1 200\n",
	    "id\tname\tmass\raxe\tAxe, \"big\"\t1,5\rlog\t\t1200\r",
	    "Balance, second try\n\nid;name;mass\naxe; Axe, \"big\" ;1,5\nlog;;1200\n",
	    ",Balance,,,\n,Saved,5 May,,\n,,,,\n,id,name,mass,\n,axe,\"Axe, \"\"big\"\"\",1.5,\n,log,,\"1,200\",\n"};
	for (size_t i = 0; i < RIFT_COUNT(texts); i++)
	{
		assert_str(cells_of(*state, read_table(*state, RIFT_CSV_SPREADSHEET, texts[i])),
		           "id|name|mass/axe|Axe, \"big\"|1.5/log||1200");
		assert_str(take_findings(*state), "");
	}
}

static void short_rows_and_wrapped_cells_are_kept(void **state)
{
	RiftCsv *csv = read_table(*state, RIFT_CSV_SPREADSHEET, "Key,en,de\r\na,\"x\r\ny\"\r\n");
	assert_str(cells_of(*state, csv), "Key|en|de/a|x\ny|");
	assert_int_equal(rift_csv_column(csv, RIFT_STR("DE")), 2);
	csv = read_table(*state, RIFT_CSV_SPREADSHEET, ",en\na,x\nb,y\n");
	assert_str(cells_of(*state, csv), "|en/a|x/b|y");
}

static void what_is_ambiguous_is_reported(void **state)
{
	static const char *const cases[][2] = {{"id;mass\na;1,500\n", "2:3 ambiguous-number"},
	                                       {"id,mass\na,1,5\nb,2\n", "2:5 csv-syntax"},
	                                       {"id,name\na,\"x\nb,y\n", "2:3 csv-syntax"},
	                                       {"id,name\na,Gr\xF6\xDF\n", "2:5 not-utf8"}};
	for (size_t i = 0; i < RIFT_COUNT(cases); i++)
	{
		cells_of(*state, read_table(*state, RIFT_CSV_SPREADSHEET, cases[i][0]));
		assert_str(take_findings(*state), cases[i][1]);
	}
}

static void the_games_tables_have_no_quoting(void **state)
{
	assert_str(cells_of(*state, read_table(*state, RIFT_CSV_SEMICOLONS, ";EN;DE\na;\"x;y\";\n\nb; z")),
	           "|EN|DE/a|\"x|y\"|/b| z");
	assert_str(take_findings(*state), "");
	assert_str(cells_of(*state, read_table(*state, RIFT_CSV_SEMICOLONS, ",EN,DE\na,\"x,y\",z\n")), "|EN|DE/a|x,y|z");
	assert_str(take_findings(*state), "1:1 csv-syntax");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(every_way_of_saving_gives_one_table),
	    TASK_TEST(short_rows_and_wrapped_cells_are_kept),
	    TASK_TEST(what_is_ambiguous_is_reported),
	    TASK_TEST(the_games_tables_have_no_quoting),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
