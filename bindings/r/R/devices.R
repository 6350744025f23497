# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
stable_devices <- function() {
  devices <- as.data.frame(.Call(C_devices))
  devices$usable <- devices$usable == 1
  devices
}

stable_use <- function(device = NULL, threads = NULL) {
  if (!is.null(device) && (!is.character(device) || length(device) != 1 || is.na(device))) {
    refuse("'device' must be one name, such as \"cpu\" or \"gpu\"")
  }
  .Call(C_use, device, if (!is.null(threads)) as_count(threads, "threads", 0))
}
