#ifndef RIFT_BASE_CODES_TEXT_H
#define RIFT_BASE_CODES_TEXT_H

#define RIFT_TEXT_CODES(X) \
	X(NOT_TEXT, "not-text", ERROR, "A file that should be text is not", \
	  "It is binary, or UTF-16 with no byte order mark. Save it as UTF-8.") \
	X(NOT_UTF8, "not-utf8", ERROR, "Text is saved in a Windows code page", \
	  "Its accented letters cannot be told from another language's. Save the file as UTF-8; in Excel, choose the " \
	  "type \"CSV UTF-8\".") \
	X(UNCLOSED_BLOCK, "unclosed-block", ERROR, "A block lacks its closing brace", \
	  "Add `}` where the indentation says that the block ends.") \
	X(UNOPENED_BLOCK, "unopened-block", ERROR, "A block lacks its opening brace", "Add `{` after the block's key.") \
	X(SPARE_BRACE, "spare-brace", ERROR, "A brace has no partner", \
	  "Remove it. If the lines around it are indented as they should be, it is the one that is shown.") \
	X(BLOCK_WITHOUT_KEY, "block-without-key", ERROR, "A block has no key", \
	  "Write what the block is on the line above its `{`. In a list, every entry repeats the key.") \
	X(UNPAIRED_QUOTE, "unpaired-quote", ERROR, "A quote has no partner", \
	  "A quoted value ends on its own line and cannot hold a quote. Add the missing `\"` or remove the spare one.") \
	X(CURLY_QUOTE, "curly-quote", ERROR, "A value is in typographic quotes", \
	  "Word processors and web pages turn `\"` into curly quotes, which are ordinary letters here. Type `\"`.") \
	X(NO_BREAK_SPACE, "no-break-space", ERROR, "A line is indented with no-break spaces", \
	  "They come with text copied from a web page, and would become part of the key. Replace them with tabs.") \
	X(BLOCK_COMMENT, "block-comment", WARNING, "A brace file has a `/* */` comment", \
	  "The grammar has only `//`, so a game may read what stands between the marks. Start each line with `//`.") \
	X(MERGE_MARKER, "merge-marker", ERROR, "An unfinished merge is left in a file", \
	  "Keep one side, and delete the other with the `<<<<<<<`, `=======` and `>>>>>>>` lines.") \
	X(UNPAIRED_IFDEF, "unpaired-ifdef", ERROR, "`#ifdef`, `#else` and `#endif` do not pair up", \
	  "Every `#ifdef` needs one `#endif`, with at most one `#else` between them.") \
	X(JSON_SYNTAX, "json-syntax", ERROR, "A JSON file is not well formed", \
	  "JSON has double quotes, commas between entries but not after the last, no comments, and `\\\\` for a " \
	  "backslash.") \
	X(XML_SYNTAX, "xml-syntax", ERROR, "An XML file is not well formed", \
	  "Close every element, quote every attribute, and write `&lt;` for `<` and `&amp;` for `&`. riftmod takes no " \
	  "DOCTYPE.") \
	X(CSV_SYNTAX, "csv-syntax", ERROR, "A CSV file cannot be split into its cells", \
	  "The message names the cause: the separator, a quote that is not closed, or a row wider than the header.") \
	X(AMBIGUOUS_NUMBER, "ambiguous-number", ERROR, "A number in a table can be read in two ways", \
	  "`1,500` is one and a half in some countries. Turn the thousands separator off in the spreadsheet.") \
	X(NOT_FORMATTED, "not-formatted", NOTE, "`fmt` was given a file that it does not lay out", \
	  "It formats brace files and Ogre scripts. JSON, XML, CSV and Lua are left as they are.") \
	X(NOT_COMPARED, "not-compared", WARNING, "A file that two mods have cannot be compared field by field", \
	  "One copy has a syntax error, so the copies are compared line by line. `riftmod check` shows the error.") \
	X(UNKNOWN_BASE, "unknown-base", WARNING, "`show` cannot find a blueprint's base", \
	  "What it would inherit from that base is left out. If the base is the game's, give `--packs`.") \
	X(LUA_SYNTAX, "lua-syntax", ERROR, "A Lua script does not compile", \
	  "A game's scripts are held to LuaJIT's dialect, and rules and generators to Lua 5.4.") \
	X(SCRIPT_FAILED, "script-failed", ERROR, "A rule or generator in Lua stopped with an error", \
	  "The message is Lua's own. Scripts have no access to files, the system or the clock.") \
	X(SCRIPT_PRINT, "script-print", NOTE, "A rule or generator in Lua called `print`", \
	  "This is what it printed. Only the first 100 calls of a run are shown.") \
	X(SCRIPT_RULE, "script-rule", WARNING, "A rule that the game or project adds has a finding", \
	  "Such a finding is shown under the rule's own code. The rule is a Lua file of the game or project.")

#endif
