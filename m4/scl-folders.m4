dnl SPDX-License-Identifier: GPL-3.0-or-later
dnl Copyright (C) 2027 stable-cl maintainers
# Checks the folders of the install.

# SCL_EXPAND(VARIABLE, FOLDER) sets VARIABLE to FOLDER with ${prefix} and the like filled in.
AC_DEFUN([SCL_EXPAND], [
  $1=$(test "x$prefix" = xNONE && prefix=$ac_default_prefix
       test "x$exec_prefix" = xNONE && exec_prefix=$prefix
       eval "$1=\"$2\""; eval "$1=\"$$1\""; AS_ECHO(["$$1"]))
])

AC_DEFUN([SCL_FOLDERS], [
  SCL_EXPAND([scl_libdir], [$libdir])
  SCL_EXPAND([scl_includedir], [$includedir])
  AS_CASE(["$scl_libdir$scl_includedir"], [*[[[:space:]]]*],
    [AC_MSG_ERROR([libtool cannot build for a folder with a space in its name.
Give another --prefix. The install can be moved to such a folder: see docs/building.md.])])

  SCL_EXPAND([scl_datadir], [$datadir])
  AC_DEFINE_UNQUOTED([SCL_CONFIGURED_FOLDERS], ["$scl_datadir $scl_libdir"],
    [Unread. It makes a new prefix rebuild the objects that hold its folders.])
])
