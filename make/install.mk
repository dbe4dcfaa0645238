# PREFIX, LIBDIR and DESTDIR reach the script through the environment. docs/installing.md lists what goes where.
.PHONY: install uninstall

install:
	@sh scripts/packages.sh build
	@$(SUBMAKE) all
	@sh scripts/install.sh install $(B) $(VERSION)

uninstall:
	@sh scripts/install.sh uninstall $(B) $(VERSION)
