"""The Windows setup program, which NSIS makes."""

import os
import shutil
import subprocess
from pathlib import Path

from scripts.installers import ROOT, WORK
from scripts.installers.windows.icon import write_icon


def prepare() -> None:
    """Make what PyInstaller needs, and fail now if NSIS is missing."""
    _find_makensis()
    write_icon(ROOT / "resources" / "icon.svg", WORK / "icon.ico")


def pack(program: Path, version: str, folder: Path, *, quick: bool) -> Path:
    """Write the setup program for the folder `program` to `folder`, and return its path."""
    setup = folder / f"NLP-Studio-{version}-windows-setup.exe"
    shutil.copy(Path(__file__).with_name("setup.nsi"), WORK)  # its paths start from where it lies
    names = {
        "VERSION": version,
        "PROGRAM": os.path.relpath(program, WORK),
        "SETUP": os.path.relpath(setup, WORK),
        "COMPRESSOR": "zlib" if quick else "lzma",
    }
    definitions = [f"-D{name}={value}" for name, value in names.items()]
    subprocess.run([_find_makensis(), "-V2", "-WX", *definitions, "setup.nsi"], cwd=WORK, check=True)
    return setup


def _find_makensis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")  # its setup does not add it to PATH
    program = shutil.which("makensis") or shutil.which("makensis", path=usual)
    if not program:
        raise SystemExit("makensis was not found. Install NSIS 3, or add its folder to PATH.")
    return program
