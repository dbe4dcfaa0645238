#include "base/rule_list.h"
#include "manual/site.h"

void rift_write_rules_page(Site *site)
{
	const RiftRule *rules = rift_rules_by_code(site->arena);
	Page page = rift_page_begin(site, RIFT_STR(RULES_PAGE), RIFT_STR("Rules"));
	rift_append(&page.out, "<p class=\"sort\">Reference</p><h1>Rules</h1>"
	                       "<p class=\"lead\">All that riftmod can report, by the code in its brackets.</p>\n"
	                       "<p class=\"aside\">" RIFT_LEVELS_TEXT "</p>\n");
	for (const RiftRule *rule = rules; rule < rules + RIFT_DIAG_COUNT; rule++)
	{
		RiftStr code = rift_str(rule->code), level = rift_str(rift_severity_name(rule->severity));
		rift_site_index(site, SORT_RULE, code, RIFT_STR(""), rift_str(rule->summary),
		                rift_format(site->arena, RULES_PAGE "#%s", rule->code));
		PUT(&page,
		    "<section class=\"field\" id=\"$\"><h3><a class=\"name\" href=\"#$\">$</a><span class=\"tag "
		    "$\">$</span></h3>"
		    "<p>@.</p><p class=\"aside\">@</p></section>\n",
		    code, code, code, level, level, rift_str(rule->summary), rift_str(rule->advice));
	}
	rift_page_end(&page);
}
