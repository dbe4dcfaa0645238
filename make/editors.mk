# make vsix       the VS Code extension, as build/riftmod.vsix
.PHONY: vsix

VSIX ?= build/riftmod.vsix

vsix: node-modules
	@rm -rf "$(VSIX).stage"
	@node editors/vscode/stage.js "$(VSIX).stage" $(VERSION)
	@cd "$(VSIX).stage" && node "$(CURDIR)/node_modules/@vscode/vsce/vsce" package --allow-missing-repository --out "../$(notdir $(VSIX))"
	@rm -rf "$(VSIX).stage"
