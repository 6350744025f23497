# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# The static clients take libstable-cl.a, and the shared forms of what it needs.
PKG_CONFIG = pkg-config
FLAGS = -Wall -Wextra -Wpedantic -Werror $(shell $(PKG_CONFIG) --cflags stable-cl)
shared = $(shell $(PKG_CONFIG) --libs stable-cl)
static = $(subst -lstable-cl,-l:libstable-cl.a,$(shell $(PKG_CONFIG) --static --libs stable-cl))

all: c-shared c-static cxx-shared cxx-static

c-%: client.c
	$(CC) -std=c99 $(FLAGS) -o $@ $< $($*)

cxx-%: client.cpp
	$(CXX) -std=c++11 $(FLAGS) -o $@ $< $($*)
