# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
"""All that stable.h declares, as cffi wraps it. setup.py generates the module."""

from typing import Any

ffi: Any
lib: Any
