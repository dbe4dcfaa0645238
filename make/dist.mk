.PHONY: dist dist-source dist-deb dist-windows test-dist

dist: dist-source
	@$(MAKE) --no-print-directory dist-deb
	@$(MAKE) --no-print-directory dist-windows

dist-source:
	@sh packaging/source.sh $(VERSION)

dist-deb:
	@sh scripts/packages.sh build dist
	@$(SUBMAKE) all
	@sh packaging/deb.sh $(VERSION)

dist-windows: windows
	@sh scripts/packages.sh dist
	@sh packaging/windows.sh $(VERSION)

test-dist: dist
	@sh scripts/packages.sh wine test-dist
	@RIFTMOD_BUILD=build PYTHONPATH=tests/cli sh scripts/with-wine.sh $(PYTHON) -B -m unittest discover tests/dist
