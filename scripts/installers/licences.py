"""Gathering the licences of all that is in an installer."""

import json
import shutil
import sys
import sysconfig
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from scripts.installers import HERE

_NOT_NOTICES = {"INSTALLER", "RECORD", "REQUESTED", "WHEEL", "direct_url.json", "entry_points.txt", "top_level.txt"}
_TEXTS_LEFT_OUT = {
    "matplotlib": ["FTL"],  # FreeType, which Qt has too
    "pyside6_essentials": ["LGPL-3.0", "GPL-3.0"],
    "shiboken6": ["LGPL-3.0", "GPL-3.0"],
    "stopwordsiso": ["MIT"],
    "tokenizers": ["Apache-2.0"],
    "typst": ["OFL-1.1"],  # its fonts
    "wordfreq": ["Apache-2.0", "CC-BY-SA-4.0"],
}
"""The licences that apply to a package, but whose text is not in its wheel."""


def collect(sources: set[Path], folder: Path) -> None:
    """Fill `folder` with the licences of Python and of each package that has a file among `sources`."""
    folder.mkdir()
    shutil.copy(HERE / "about-licences.txt", folder / "README.txt")
    resolved = {path.resolve() for path in sources}
    for package in distributions(path=[sysconfig.get_path("purelib")]):
        if has_any(package, resolved):
            copy_notices(package, folder / f"{package.name}-{package.version}")
    _copy_python_licences(resolved, folder)


def has_any(package: Distribution, files: set[Path]) -> bool:
    """Whether the package installed one of these files."""
    home = Path(str(package.locate_file(""))).resolve()
    return any(home / file in files for file in package.files or ())


def copy_notices(package: Distribution, folder: Path) -> None:
    """Copy a package's licences, with its description, which often holds the credits. Raises if it has no licence."""
    for file in package.files or ():
        if file.parts[0].endswith(".dist-info") and len(file.parts) > 1 and file.name not in _NOT_NOTICES:
            _copy(Path(file.locate()), folder.joinpath(*file.parts[1:]))
    texts = _TEXTS_LEFT_OUT.get(package.name.lower().replace("-", "_"), [])
    for name in texts:
        _copy(Path(str(distribution("spdx").locate_file(f"spdx/data/{name}.txt"))), folder / f"{name}.txt")
    if not texts and not any(_is_licence(path) for path in folder.rglob("*")):
        raise FileNotFoundError(f"{package.name} has no licence file. Name its licence in {Path(__file__).name}.")


def _is_licence(path: Path) -> bool:
    return path.name.upper().startswith(("LICEN", "COPYING"))


def _copy_python_licences(sources: set[Path], folder: Path) -> None:
    base = Path(sys.base_prefix).resolve()
    records = [json.loads(path.read_text("utf-8")) for path in base.glob("conda-meta/*.json")]
    if not records:
        # On Windows, this file also covers the libraries that come with Python. On Linux they are the system's.
        home = base if sys.platform == "win32" else Path(sysconfig.get_path("stdlib"))
        _copy(home / "LICENSE.txt", folder / "Python" / "LICENSE.txt")
    for record in records:  # in conda, Python and each library that it uses is a package
        if any(base / file in sources for file in record["files"]):
            notices = Path(record["extracted_package_dir"]) / "info" / "licenses"
            shutil.copytree(notices, folder / f"{record['name']}-{record['version']}")


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
