#include "workshop/page.h"

#include "base/path.h"
#include "base/utf8.h"
#include "games/riftbreaker/steam_library.h"
#include "items/preview.h"
#include "workshop/changelog.h"
#include "workshop/markdown.h"
#include "workshop/privacy.h"

#define MAX_PAGE_TEXT_SIZE ((uint64_t)16 << 20)
#define MAX_PICTURE_SIZE ((uint64_t)1 << 30)

typedef struct SiteRules
{
	const char *name, *game_key, *riftbreaker;
	RiftMarkup markup;
	/* In bytes. */
	size_t longest_title, longest_text;
	RiftPreviewShape preview;
} SiteRules;

static const SiteRules site_rules[] = {
    [RIFT_STEAM] = {"Steam",
                    "steam_app",
                    RIFT_RIFTBREAKER_STEAM_APP,
                    RIFT_BBCODE,
                    RIFT_STEAM_LONGEST_TITLE,
                    RIFT_STEAM_LONGEST_TEXT,
                    {512, 1280, 999999}},
    [RIFT_MODIO] = {"mod.io", "modio_game", "3951", RIFT_HTML, SIZE_MAX, SIZE_MAX, {512, 1920, 8000000}},
};

static const char *const visibility_names[] = {"public", "friends", "private", "unlisted", "unchanged"};

typedef struct Gatherer
{
	const RiftPageSources *sources;
	const SiteRules *rules;
	RiftTask *task;
	RiftArena *arena;
} Gatherer;

const char *rift_visibility_name(RiftVisibility visibility)
{
	return visibility_names[visibility];
}

/* From its name or Steam's number. RIFT_VISIBILITY_KEPT for anything else. */
static RiftVisibility visibility_of(RiftStr text)
{
	RiftVisibility visibility = RIFT_PUBLIC;
	while (visibility < RIFT_VISIBILITY_KEPT && !rift_str_equal_nocase(text, rift_str(visibility_names[visibility])) &&
	       !(text.size == 1 && text.data[0] - '0' == (int)visibility))
		visibility++;
	return visibility;
}

static RiftStr either(RiftStr first, RiftStr second)
{
	return first.size ? first : second;
}

RiftStr rift_site_id(RiftSite site, const RiftProject *project, const RiftWorkspace *manifest)
{
	RiftStr id = site == RIFT_STEAM ? either(manifest->steam_id, project->workshop.steam_id)
	                                : either(manifest->modio_id, project->workshop.modio_id);
	return rift_str_is(id, "0") ? RIFT_STR("") : id;
}

/* The first of some names, with spaces between, that the tree has. */
static const RiftVfsFile *find_any(const RiftVfs *files, const char *names)
{
	const RiftVfsFile *file = NULL;
	for (RiftStr rest = rift_str(names), name; !file && rift_str_split(&rest, ' ', &name);)
		file = rift_vfs_find(files, name);
	return file;
}

const RiftVfsFile *rift_find_preview(const RiftPageSources *sources)
{
	if (sources->project->workshop.preview.path.size)
		return rift_vfs_find(sources->files, sources->project->workshop.preview.path);
	RiftArena scratch = {0};
	const RiftVfsFile *file =
	    rift_vfs_find(sources->files, rift_format(&scratch, "%.*s.png", RIFT_STR_ARG(sources->manifest->guid)));
	rift_arena_free(&scratch);
	return file ? file : find_any(sources->files, "preview.png preview.jpg preview.jpeg");
}

static RiftPlace settings_place(const Gatherer *gatherer)
{
	const RiftDoc *manifest = gatherer->sources->manifest->doc;
	return (RiftPlace){.file = manifest ? manifest->source.name : RIFT_STR(RIFT_PROJECT_FILE)};
}

/* A link may lead to a text of its own kind, but not to a file such as `.env`. */
static bool is_what_it_seems(const Gatherer *gatherer, const RiftVfsFile *file)
{
	const char *path = rift_vfs_disk_path(gatherer->sources->files, file, gatherer->arena);
	RiftStr real = rift_str(rift_real_path(gatherer->arena, path));
	return rift_str_equal_nocase(rift_path_name(real), file->path) || rift_path_has_extension(real, ".md");
}

/* Empty if there is no such file. */
static RiftSource read_text(const Gatherer *gatherer, const char *names)
{
	const RiftVfsFile *file = find_any(gatherer->sources->files, names);
	RiftSource source = {0};
	RiftEncoding encoding;
	RiftStr content;
	if (file && is_what_it_seems(gatherer, file) &&
	    rift_vfs_read(gatherer->sources->files, file, MAX_PAGE_TEXT_SIZE, gatherer->arena, &content, gatherer->task))
		rift_source_open(&source, &encoding, gatherer->arena, file->path, content, gatherer->task);
	return source;
}

/* As many whole blocks as the site takes, or else the start of the first. */
static RiftStr fitted(const Gatherer *gatherer, RiftStrList blocks, RiftPlace place, const char *what)
{
	size_t limit = gatherer->rules->longest_text, whole_size = 0;
	RiftBuffer out = {.arena = gatherer->arena};
	for (size_t i = 0; i < blocks.count; i++)
	{
		rift_append(&out, i ? "\n\n" : "");
		rift_append_str(&out, blocks.items[i]);
		whole_size = out.size <= limit ? out.size : whole_size;
	}
	RiftStr text = rift_buffer_text(&out);
	if (text.size <= limit)
		return text;
	rift_report(gatherer->task, RIFT_DIAG_PAGE_CHANGED, place,
	            "the %s is cut short, since it has %zu bytes and %s takes %zu", what, text.size, gatherer->rules->name,
	            limit);
	return rift_str_slice(text, 0, whole_size ? whole_size : rift_utf8_valid_size(rift_str_slice(text, 0, limit)));
}

static RiftStr as_typed(const Gatherer *gatherer, RiftStr text, RiftMarkup markup)
{
	RiftBuffer out = {.arena = gatherer->arena};
	for (RiftStr line; rift_str_split(&text, '\n', &line);)
	{
		rift_append_verbatim(&out, rift_str_slice(line, 0, line.size - rift_str_ends_with(line, RIFT_STR("\r"))),
		                     markup);
		rift_append(&out, !text.data ? "" : markup == RIFT_HTML ? "<br>\n" : "\n");
	}
	return rift_buffer_text(&out);
}

static RiftStrList one_block(RiftArena *arena, RiftStr text)
{
	return (RiftStrList){rift_alloc_copy(arena, &text, 1, sizeof text), 1, 1};
}

static RiftStr public_text(const Gatherer *gatherer, RiftStr text, RiftPlace place, const char *what)
{
	RiftStr top = rift_str(rift_real_path(gatherer->arena, gatherer->sources->project->folder.data));
	RiftStrList paths = rift_find_private_paths(gatherer->arena, text, top);
	if (paths.count)
		rift_report(gatherer->task, RIFT_DIAG_PRIVATE_PATH, place, "the %s would show `%.*s` to everyone", what,
		            RIFT_STR_ARG(paths.items[0]));
	return text;
}

/* The game sends a manifest's description to Steam as it stands, so there it is BBCode already. */
static RiftStr description(const Gatherer *gatherer, bool is_sent)
{
	const RiftPageSources *sources = gatherer->sources;
	RiftMarkup markup = gatherer->rules->markup;
	RiftStr own = sources->manifest->description;
	RiftSource readme = own.size ? (RiftSource){0} : read_text(gatherer, "README.md README.markdown README.txt README");
	RiftPlace place = readme.text.size ? (RiftPlace){.file = readme.name} : settings_place(gatherer);
	RiftStrList blocks;
	if (own.size && markup == RIFT_BBCODE)
		blocks = one_block(gatherer->arena, own);
	else if (readme.text.size && rift_path_has_extension_among(readme.name, ".md .markdown"))
		blocks = rift_markdown_convert(readme.text, markup, gatherer->arena);
	else
		blocks = one_block(gatherer->arena,
		                   as_typed(gatherer, either(own, either(readme.text, sources->project->description)), markup));
	RiftStr text = fitted(gatherer, blocks, place, "description");
	return is_sent ? public_text(gatherer, text, place, "description") : text;
}

/* mod.io shows a change log as plain text. */
static RiftStr change_note(const Gatherer *gatherer, RiftStr version)
{
	RiftStr text = gatherer->sources->note;
	RiftSource log =
	    text.size ? (RiftSource){0} : read_text(gatherer, "CHANGELOG.md CHANGELOG.txt CHANGELOG CHANGES.md");
	RiftPlace place = log.text.size ? (RiftPlace){.file = log.name} : settings_place(gatherer);
	text = either(text, rift_changelog_entry(log.text, version));
	if (!text.size)
		text = rift_format(gatherer->arena, "%s%.*s", version.size ? "Version " : "Update", RIFT_STR_ARG(version));
	RiftStrList blocks = one_block(gatherer->arena, text);
	if (gatherer->rules->markup == RIFT_BBCODE)
		blocks = rift_path_has_extension(log.name, ".md")
		             ? rift_markdown_convert(text, RIFT_BBCODE, gatherer->arena)
		             : one_block(gatherer->arena, as_typed(gatherer, text, RIFT_BBCODE));
	return public_text(gatherer, fitted(gatherer, blocks, place, "change note"), place, "change note");
}

static RiftStr preview(const Gatherer *gatherer, const RiftVfsFile *file, bool is_sent)
{
	const RiftPageSources *sources = gatherer->sources;
	const RiftProjectPath *named = &sources->project->workshop.preview;
	RiftStr content = sources->drawing;
	if (named->path.size && !file)
		rift_report(gatherer->task, RIFT_DIAG_MISSING_FILE, named->place, "there is no `%s`", named->path.data);
	else if (file && !rift_vfs_read(sources->files, file, MAX_PICTURE_SIZE, gatherer->arena, &content, gatherer->task))
		return (RiftStr){0};
	else if (file || content.size)
		return rift_preview_fit(file ? file->path : RIFT_STR("preview"), content, gatherer->rules->preview,
		                        gatherer->task);
	else if (is_sent)
		rift_help(gatherer->task,
		          rift_report(gatherer->task, RIFT_DIAG_PAGE_CHANGED, settings_place(gatherer),
		                      "the mod has no picture, so its preview is blank"),
		          "put a `preview.png` at its top");
	return rift_preview_blank(gatherer->rules->preview, gatherer->arena);
}

/* The game writes `visibility "0"` into every new manifest, so that is no wish of the author's until it is uploaded. */
static RiftVisibility visibility(const Gatherer *gatherer, bool is_new)
{
	const RiftPageSources *sources = gatherer->sources;
	RiftVisibility chosen = visibility_of(either(sources->visibility, sources->project->workshop.visibility));
	RiftVisibility recorded = visibility_of(sources->manifest->visibility);
	if (is_new)
		return chosen == RIFT_VISIBILITY_KEPT ? RIFT_PRIVATE : chosen;
	if (sources->site == RIFT_MODIO)
		return RIFT_VISIBILITY_KEPT;
	if (sources->visibility.size && !sources->project->workshop.visibility.size && recorded != chosen &&
	    recorded != RIFT_VISIBILITY_KEPT)
		rift_help(gatherer->task,
		          rift_report(gatherer->task, RIFT_DIAG_PAGE_CHANGED, settings_place(gatherer),
		                      "the next update would make the item %s again", visibility_names[recorded]),
		          "write `visibility \"%d\"` in the manifest", (int)chosen);
	return chosen == RIFT_VISIBILITY_KEPT ? recorded : chosen;
}

static bool is_number(RiftStr text)
{
	for (size_t i = 0; i < text.size; i++)
		if (!rift_is_digit(text.data[i]))
			return false;
	return true;
}

static RiftStr game_number(const Gatherer *gatherer)
{
	const RiftProject *project = gatherer->sources->project;
	RiftStr game = gatherer->sources->site == RIFT_STEAM ? project->workshop.steam_app : project->workshop.modio_game;
	if (!game.size && rift_project_is_for_riftbreaker(project))
		return rift_str(gatherer->rules->riftbreaker);
	if (!game.size)
		rift_help(gatherer->task,
		          rift_report(gatherer->task, RIFT_DIAG_CANNOT_PACK, (RiftPlace){.file = RIFT_STR(RIFT_PROJECT_FILE)},
		                      "%s needs the number of the game that this mod is for", gatherer->rules->name),
		          "add `\"workshop\": {\"%s\": NUMBER},` or give --app NUMBER", gatherer->rules->game_key);
	return game;
}

static void check_page(const Gatherer *gatherer, const RiftPage *page)
{
	RiftPlace place = settings_place(gatherer);
	if (!is_number(page->id) || !is_number(page->game))
		rift_report(gatherer->task, RIFT_DIAG_CANNOT_PACK, place, "`%.*s` is not a number on %s",
		            RIFT_STR_ARG(is_number(page->id) ? page->game : page->id), gatherer->rules->name);
	if (page->sends_title && page->title.size > gatherer->rules->longest_title)
		rift_report(gatherer->task, RIFT_DIAG_CANNOT_PACK, place, "the title has %zu bytes, and %s takes %zu",
		            page->title.size, gatherer->rules->name, gatherer->rules->longest_title);
}

RiftPage rift_page_gather(const RiftPageSources *sources, RiftTask *task)
{
	Gatherer gatherer = {sources, &site_rules[sources->site], task, &task->arena};
	const RiftProject *project = sources->project;
	const RiftWorkspace *manifest = sources->manifest;
	const RiftVfsFile *picture = rift_find_preview(sources);
	RiftStr folder_name = rift_path_name(rift_str(rift_real_path(&task->arena, project->folder.data)));
	RiftPage page = {.game = game_number(&gatherer),
	                 .id = rift_site_id(sources->site, project, manifest),
	                 .title = either(manifest->title, either(project->name, folder_name)),
	                 .version = manifest->doc ? manifest->version : project->version_text,
	                 .tags = project->workshop.tags.count ? project->workshop.tags : manifest->tags};
	bool sends_all = !page.id.size || sources->replaces_page;
	bool sends_manifest = sources->site == RIFT_STEAM && manifest->doc;
	page.sends_title = sends_all || (sends_manifest && manifest->title.size);
	page.sends_description = sends_all || (sends_manifest && manifest->description.size);
	page.sends_preview =
	    !page.id.size || (sends_all && sources->drawing.size) || (picture && (sends_all || sends_manifest));
	page.summary = either(project->description, either(manifest->description, page.title));
	page.description = description(&gatherer, page.sends_description);
	page.note = change_note(&gatherer, page.version);
	page.preview = preview(&gatherer, picture, page.sends_preview);
	page.visibility = visibility(&gatherer, !page.id.size);
	check_page(&gatherer, &page);
	return page;
}
