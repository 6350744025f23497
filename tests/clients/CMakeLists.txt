# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
cmake_minimum_required(VERSION 3.16)
project(client C CXX)
set(CMAKE_C_STANDARD 99)

find_package(PkgConfig REQUIRED)
pkg_check_modules(STABLE REQUIRED IMPORTED_TARGET stable-cl)
list(TRANSFORM STABLE_STATIC_LDFLAGS REPLACE "^-lstable-cl$" "-l:libstable-cl.a")

function(add_clients language source)
  add_executable(${language}-shared ${source})
  target_link_libraries(${language}-shared PkgConfig::STABLE)

  add_executable(${language}-static ${source})
  target_include_directories(${language}-static PRIVATE ${STABLE_INCLUDE_DIRS})
  target_link_libraries(${language}-static ${STABLE_STATIC_LDFLAGS})
endfunction()

add_clients(c client.c)
add_clients(cxx client.cpp)
