## SPDX-License-Identifier: GPL-3.0-or-later
## Copyright (C) 2027 stable-cl maintainers
## The ABI. docs/maintaining.md says when to record the baseline again.
TESTS += tests/abi/exports.sh
EXTRA_DIST += tests/abi/exports.sh tests/abi/baseline.abi tests/abi/drop-reserved.awk
AM_TESTS_ENVIRONMENT += export NM='$(NM)' have_version_script=$(have_version_script) \
	public_headers='$(pkginclude_HEADERS) $(part_HEADERS)';
CLEANFILES += libstable-cl.abi old.abi new.abi
PHONY_TARGETS += abi-check abi-record

## Without debugging information the dump has no types, and would match anything.
libstable-cl.abi: libstable-cl.la
	$(AM_V_GEN)abidw --headers-dir $(srcdir)/include --drop-private-types --drop-undefined-syms \
		--no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed --short-locs \
		--exported-interfaces-only --type-id-style hash --out-file $@.new .libs/libstable-cl.so
	@grep -q "var-decl name='alpha'" $@.new || \
		{ rm $@.new; echo 'The library has no debugging information: put -g in CFLAGS.' >&2; exit 1; }
	@mv $@.new $@

drop_reserved = $(AWK) -f $(srcdir)/tests/abi/drop-reserved.awk $(srcdir)/tests/abi/baseline.abi

## abidiff does not call a moved field incompatible, so any difference fails.
abi-check: libstable-cl.abi
	$(drop_reserved) $(srcdir)/tests/abi/baseline.abi >old.abi
	$(drop_reserved) libstable-cl.abi >new.abi
	abidiff --no-added-syms old.abi new.abi

abi-record: libstable-cl.abi
	cp libstable-cl.abi $(srcdir)/tests/abi/baseline.abi
