-- Drives Neovim after the lines of docs/editors.md, and writes what it saw to seen.json.
local function use_windows_uris()
	local from_bufnr, to_fname = vim.uri_from_bufnr, vim.uri_to_fname
	vim.uri_from_bufnr = function(buffer) return (from_bufnr(buffer):gsub("^file://", "file:///z%%3A")) end
	vim.uri_to_fname = function(uri) return to_fname((uri:gsub("^file:///z%%3A", "file://"))) end
	vim.uri_to_bufnr = function(uri) return vim.fn.bufadd(vim.uri_to_fname(uri)) end
end

local function request(method, line, column)
	vim.api.nvim_win_set_cursor(0, { line, column })
	local _, answer = next(vim.lsp.buf_request_sync(0, method, vim.lsp.util.make_position_params(), 30000))
	return answer.result
end

local function drive()
	if vim.env.WINDOWS_URIS then use_windows_uris() end
	dofile("init.lua")
	vim.cmd("edit mod/items/größe.xml")
	local seen = { uri = vim.uri_from_bufnr(0) }

	vim.wait(30000, function() return #vim.diagnostic.get(0) > 0 end)
	local found = vim.diagnostic.get(0)[1]
	seen.marked = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
	seen.message = found.message

	for _, item in ipairs(request("textDocument/completion", found.lnum + 1, found.col + 1).items) do
		if item.label == "weight" then vim.lsp.util.apply_text_edits({ item.textEdit }, 0, "utf-16") end
	end
	seen.is_cleared = vim.wait(30000, function() return #vim.diagnostic.get(0) == 0 end)
	seen.line = vim.api.nvim_get_current_line()

	vim.lsp.util.jump_to_location(request("textDocument/definition", 1, seen.line:find("büchse"))[1], "utf-16")
	seen.file = vim.fn.expand("%:t")
	seen.word = vim.api.nvim_get_current_line():sub(vim.fn.col("."))
	return seen
end

local is_done, seen = pcall(drive)
vim.fn.writefile({ vim.fn.json_encode(is_done and seen or { failure = seen }) }, "seen.json")
vim.cmd("qall!")
