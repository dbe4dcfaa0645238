.PHONY: windows test-windows

windows:
	@sh scripts/packages.sh build windows
	@$(MAKE) --no-print-directory $(WINDOWS_LIBRARIES)/built
	@$(SUBMAKE) FLAVOUR=windows all

$(WINDOWS_LIBRARIES)/built: scripts/windows-libraries.sh
	@sh scripts/windows-libraries.sh $(@D)
	@touch $@

# The native program is built too, for the tests that compare the two.
test-windows: windows
	@sh scripts/packages.sh test wine
	@$(SUBMAKE) all
	@sh scripts/with-wine.sh $(PYTHON) tests/run.py build/windows $(ONLY)
