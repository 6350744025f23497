#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# Generates configure in a checkout. A release tarball does not need it.
set -eu
cd "$(dirname "$0")"
exec autoreconf --install
