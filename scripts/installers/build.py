"""From the installed wheel to the installer. `__main__.py` runs this in the build's own environment."""

import argparse
import compileall
import json
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from py_compile import PycInvalidationMode

from scripts.installers import HERE, ROOT, WORK, licences, linux, windows

MOST_BYTES = 250_000_000


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--quick", action="store_true")
    arguments = parser.parse_args()

    system = windows if sys.platform == "win32" else linux
    system.prepare()
    program, sources = freeze()
    licences.collect(sources, program / "licences")
    (ROOT / "dist").mkdir(exist_ok=True)
    installer = system.pack(program, version("nlpstudio"), ROOT / "dist", quick=arguments.quick)

    size = installer.stat().st_size
    print(f"{installer}: {size / 1e6:.0f} MB")
    if size >= MOST_BYTES and not arguments.quick:
        sys.exit(f"An installer must be under {MOST_BYTES / 1e6:.0f} MB.")


def freeze() -> tuple[Path, set[Path]]:
    """Run PyInstaller. Returns the program's folder, and the files that it was made from."""
    # PyInstaller imports from the root of its script's package, which would put the checkout before the wheel.
    shutil.copy(HERE / "entry.py", WORK)
    options = "--noconfirm", "--clean", "--log-level=WARN", "--distpath=.", "--workpath=pyinstaller"
    spec = HERE / "nlpstudio.spec"
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, spec], cwd=WORK, check=True)

    program = WORK / "program"
    # A frozen program writes no bytecode, so it would compile our source at each start.
    compileall.compile_dir(
        program / "_internal" / "nlpstudio",
        stripdir=str(program),
        quiet=1,
        invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
    )
    return program, set(map(Path, json.loads((WORK / "sources.json").read_text("utf-8"))))


if __name__ == "__main__":
    main()
