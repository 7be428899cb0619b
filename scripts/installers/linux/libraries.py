"""The system libraries that the program needs.

A system's own copies agree with its fonts, themes and drivers, and ours might not. So ours lie apart as spares, and
the installer puts in place only those that the system lacks.
"""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

_EVERYWHERE = "libc6", "libgcc-s1", "libstdc++6"  # every manylinux wheel takes these for granted
_FOR_A_DESKTOP = re.compile("gtk3|[Ww]ayland|WlShell")  # Qt loads these only where their libraries are present


def binaries_in(folder: Path) -> list[Path]:
    """The programs and shared libraries."""
    return [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink() and _is_elf(path)]


def add_spares(program: Path) -> None:
    """Copy to `spare` each system library that the program links to and that a system may lack, and add its licence."""
    binaries = [path for path in binaries_in(program) if not _FOR_A_DESKTOP.search(str(path.relative_to(program)))]
    listing = _output("ldd", *binaries, LD_LIBRARY_PATH=str(program / "_internal"))
    if missing := set(re.findall(r"(\S+) => not found", listing)):
        raise SystemExit(f"This system lacks {', '.join(sorted(missing))}. Running scripts/run says what to install.")
    (program / "spare").mkdir()
    for library in map(Path, set(re.findall(r"=> (/.*) \(0x", listing))):
        if not library.is_relative_to(program) and _package_of(library) not in _EVERYWHERE:
            shutil.copy(library, program / "spare")
            add_licence(library, program)


def add_licence(file: Path, program: Path) -> None:
    """Copy the copyright file of the Debian package that installed `file`, and the licences that it refers to."""
    package = _package_of(file)
    version = _output("dpkg-query", "--show", "--showformat=${Version}\n", package).split()[0]
    folder = program / "licences" / "system"
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses", dirs_exist_ok=True)
    shutil.copy(f"/usr/share/doc/{package}/copyright", folder / f"{package}-{version.split(':')[-1]}.txt")


def glibc_needed(binaries: Iterable[Path]) -> str:
    """The newest version of glibc that any of them asks for, such as "2.34"."""
    minors = re.findall(r" GLIBC_2\.(\d+)", _output("objdump", "--private-headers", *binaries))
    return f"2.{max(map(int, minors))}"


def _is_elf(path: Path) -> bool:
    with path.open("rb") as stream:
        return stream.read(4) == b"\x7fELF"


def _package_of(file: Path) -> str:
    # /lib is a link to /usr/lib, and dpkg may know the file by either name.
    return _output("dpkg-query", "--search", f"*{str(file.resolve()).removeprefix('/usr')}").split(":")[0]


def _output(*command: str | Path, **variables: str) -> str:
    environment = os.environ | {"LC_ALL": "C"} | variables
    return subprocess.run(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
