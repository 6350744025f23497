# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# mypy: allow-subclassing-any
"""Builds the package, with the C library inside it or, if STABLE_CL_SYSTEM is 1, on an installed
one, which the compiler finds by itself or through CPPFLAGS and LDFLAGS."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

import cffi
import numpy
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.sdist import sdist

HERE = Path(__file__).resolve().parent
TOP = HERE.parent.parent
# An sdist holds the library's release tarball. Otherwise the library's source is around us.
TARBALL = next(HERE.glob("stable-cl-*.tar.xz"), None)
INCLUDE = "#include <stable-cl/stable.h>\n"
CALLBACKS = """
extern "Python" int on_progress(const stable_progress *, void *);
extern "Python" int on_reduce(size_t, double *, void *);
static const double STABLE_ALPHA_MIN;
"""
NO_SOURCE = (".git", "build", "*venv", ".deps", ".libs", "*.o", "*.l[ao]", "*[._]cache")
# What every Linux has. A wheel holds all else that the library links.
SYSTEM_LIBRARIES = re.compile(r"(ld-|lib(c|m|mvec|dl|rt|pthread|gcc_s)\.)")
# One wheel serves every later Python, but for those without a GIL.
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")


def version() -> str:
    if TARBALL:
        return TARBALL.name.removeprefix("stable-cl-").removesuffix(".tar.xz")
    return str(re.findall(r"AC_INIT\(\[.*?\], \[(.*?)\]", (TOP / "configure.ac").read_text())[0])


def make(work: Path, *arguments: str) -> Path:
    """Runs make on a configured copy of the library's source, and returns the copy."""
    if TARBALL:
        subprocess.run(["tar", "-xf", TARBALL], cwd=work, check=True)
        source = work / f"stable-cl-{version()}"
    else:
        source = work / "source"
        shutil.copytree(TOP, source, symlinks=True, ignore=shutil.ignore_patterns(*NO_SOURCE))
        if (TOP / ".git").exists() or not (source / "configure").exists():
            subprocess.run(["sh", "autogen.sh"], cwd=source, check=True)
    options = os.environ.get("STABLE_CL_CONFIGURE", "").split()
    subprocess.run(["sh", "configure", "--quiet", "--prefix=/stable-cl", "--libdir=/stable-cl/lib",
                    "--disable-static", "--disable-tools", *options], cwd=source, check=True)
    subprocess.run([os.environ.get("MAKE", "make"), "-s", f"-j{os.cpu_count()}", *arguments],
                   cwd=source, check=True)
    return source


def bundle(prefix: Path, folder: Path) -> None:
    """Copies the installed library into `folder`, with its kernels and the libraries it needs."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(next(prefix.glob("share/stable-cl/*/kernels")), folder / "stable-cl-kernels")
    library = next(prefix.glob("lib/libstable-cl.so.?"))
    shutil.copy(library, folder)
    if sys.platform == "linux":
        needs = subprocess.check_output(["ldd", library], text=True)
        for name, path in re.findall(r"(\S+) => (/.*) \(", needs):
            if not SYSTEM_LIBRARIES.match(Path(name).name):
                shutil.copy(path, folder / name)


class BuildExtensions(build_ext):
    def build_extensions(self) -> None:
        with tempfile.TemporaryDirectory() as name:
            work = Path(name)
            if os.environ.get("STABLE_CL_SYSTEM") != "1":
                self.link_own_library(work)
            self.extensions[0].sources = [self.wrap_header(work)]
            for extension in self.extensions:  # so that builds are reproducible
                extension.extra_compile_args = [f"-ffile-prefix-map={work}=."]
            self.force = True
            super().build_extensions()

    def link_own_library(self, work: Path) -> None:
        make(work, "install-strip", f"DESTDIR={work}")
        prefix = work / "stable-cl"
        bundle(prefix, Path(self.get_ext_fullpath("stable_cl._loops")).parent / "libs")
        self.compiler.include_dirs.insert(0, str(prefix / "include"))
        for extension in self.extensions:
            extension.libraries = []
            # The older kind of path is inherited, so it finds the library's libraries too.
            extension.extra_link_args = [str(prefix / "lib/libstable-cl.so"), "-s",
                                         "-Wl,--disable-new-dtags,-rpath,$ORIGIN/libs"]

    def wrap_header(self, work: Path) -> str:
        """Writes the source of a module with all that the header declares, and returns its path."""
        (work / "header.c").write_text(INCLUDE)
        self.compiler.preprocess(str(work / "header.c"), str(work / "header.i"))
        parts = re.split(r'(?m)^# \d+ "(.*)".*$', (work / "header.i").read_text())
        ours = "".join(text for file, text in zip(parts[1::2], parts[2::2])
                       if re.search(r"stable-cl/(parts/)?\w+\.h$", file))
        ffi = cffi.FFI()
        ffi.cdef(ours.replace('__attribute__((visibility("default")))', "") + CALLBACKS)
        ffi.set_source("stable_cl._header", INCLUDE)
        ffi.emit_c_code(str(work / "_header.c"))
        return str(work / "_header.c")


class SourceDistribution(sdist):
    def make_release_tree(self, base_dir: str, files: Any) -> None:
        super().make_release_tree(base_dir, files)
        with tempfile.TemporaryDirectory() as work:
            tarball = TARBALL or make(Path(work), "dist") / f"stable-cl-{version()}.tar.xz"
            shutil.copy(tarball, base_dir)


def extension(name: str, sources: list[str]) -> Extension:
    return Extension(
        f"stable_cl.{name}", sources, include_dirs=[numpy.get_include()], libraries=["stable-cl"],
        define_macros=[("Py_LIMITED_API", "0x030A0000")] if STABLE_ABI else [],
        py_limited_api=STABLE_ABI)


setup(
    version=version(),
    license_files=["COPYING"],
    ext_modules=[extension("_header", []), extension("_loops", ["src/loops.c"])],
    cmdclass={"build_ext": BuildExtensions, "sdist": SourceDistribution},
    options={"bdist_wheel": {"py_limited_api": "cp310"}} if STABLE_ABI else {},
)
