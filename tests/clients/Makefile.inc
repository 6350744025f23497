## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
## Clients of the installed library.
EXTRA_DIST += tests/clients/client.c tests/clients/client.cpp tests/clients/client.py \
	tests/clients/plain.mk tests/clients/CMakeLists.txt tests/clients/meson.build
CLEANFILES += installed-client$(EXEEXT)

installcheck-local:
	$(CC) -std=c99 $(CFLAGS) $(LDFLAGS) -o installed-client$(EXEEXT) \
		$(srcdir)/tests/clients/client.c \
		`PKG_CONFIG_PATH='$(pkgconfigdir)' $(PKG_CONFIG) $(CLIENT_LINKAGE) --cflags --libs stable-cl`
	$(AM_TESTS_ENVIRONMENT) unset STABLE_CL_KERNEL_DIR; \
		LD_LIBRARY_PATH='$(libdir)'$${LD_LIBRARY_PATH:+:$$LD_LIBRARY_PATH} ./installed-client$(EXEEXT)
