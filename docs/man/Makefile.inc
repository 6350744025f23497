## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
## The API's manual pages, made from the comments in the headers.
EXTRA_DIST += docs/man/from-headers.awk

documented_headers = include/stable-cl/stable.h $(part_HEADERS)
if HAVE_OPENCL
documented_headers += include/stable-cl/stable_opencl.h
endif

man3/libstable-cl.3: $(top_srcdir)/docs/man/from-headers.awk $(documented_headers) config.status
	$(AM_V_GEN)rm -rf man3 man3.new && mkdir man3.new && \
		$(AWK) -v version=$(PACKAGE_VERSION) -v folder=man3.new \
			-f $(top_srcdir)/docs/man/from-headers.awk \
			$$(printf '$(top_srcdir)/%s ' $(documented_headers)) && mv man3.new man3

all-local: man3/libstable-cl.3

install-data-local: man3/libstable-cl.3
	$(MKDIR_P) '$(DESTDIR)$(mandir)/man3'
	$(INSTALL_DATA) man3/*.3 '$(DESTDIR)$(mandir)/man3'
	(cd '$(DESTDIR)$(mandir)/man3' && while read -r page link; do \
		rm -f "$$link" && $(LN_S) "$$page" "$$link" || exit; done) <man3/links

uninstall-local: man3/libstable-cl.3
	for page in man3/*.3 $$(sed 's,.* ,man3/,' man3/links); do \
		rm -f '$(DESTDIR)$(mandir)'/"$$page"; done

mostlyclean-local:
	rm -rf man3 man3.new
