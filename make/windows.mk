.PHONY: windows test-windows windows-test-programs

windows:
	@sh scripts/packages.sh build windows
	@$(MAKE) --no-print-directory $(WINDOWS_LIBRARIES)/built
	@$(SUBMAKE) FLAVOUR=windows all

$(WINDOWS_LIBRARIES)/built: scripts/windows-libraries.sh
	@sh scripts/windows-libraries.sh $(@D)
	@touch $@

ifeq ($(FLAVOUR),windows)
comma := ,
$(PROGRAM): $(B)/obj/resources-exe.o
$(B)/obj/resources-%.o: packaging/windows/riftmod.rc packaging/windows/riftmod.manifest libsdk/base/version.h
	@mkdir -p $(@D)
	@$(TARGET)-windres -Ilibsdk -DFOR_$* -DVERSION_NUMBERS=$(subst .,$(comma),$(VERSION)),0 $< $@
endif

# Other files in make/ add what their tests need under Wine to this target.
windows-test-programs: all

# The native program is built too, for the tests that compare the two.
test-windows: windows
	@sh scripts/packages.sh test wine
	@$(SUBMAKE) all
	@$(SUBMAKE) FLAVOUR=windows windows-test-programs
	@sh scripts/with-wine.sh $(PYTHON) tests/run.py build/windows $(ONLY)
