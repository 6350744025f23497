# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
project('client', 'c', 'cpp', default_options: ['c_std=c99'])

foreach linkage : ['shared', 'static']
  stable = dependency('stable-cl', static: linkage == 'static')
  executable('c-' + linkage, 'client.c', dependencies: stable)
  executable('cxx-' + linkage, 'client.cpp', dependencies: stable)
endforeach
