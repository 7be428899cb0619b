"""The Linux installer: a shell script, followed by a small archive with `xz` and a large one with the program."""

import hashlib
import platform
import shutil
import subprocess
import tempfile
from pathlib import Path

from scripts.installers import ROOT
from scripts.installers.linux.libraries import add_licence, add_spares, binaries_in, glibc_needed

_HERE = Path(__file__).parent
TOOLS = "dpkg-query", "ldd", "objdump", "strip", "tar", "xz"
# These carry about 50 MB of symbols for debuggers. Not all may be stripped: that can break one that auditwheel renamed.
_WITH_SYMBOLS = "libpython*", "python3*/lib-dynload/*.so", "fontTools/**/*.so", "kiwisolver/*.so", "llvmlite/**/*.so"
_TAR = "tar", "--create", "--sort=name", "--owner=0", "--group=0", "--mode=u+rw,go+rX,go-w"


def prepare() -> None:
    """Fail now if a tool is missing."""
    if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
        raise SystemExit(f"{', '.join(missing)} not found. Build on Debian or Ubuntu, with binutils and xz-utils.")


def pack(program: Path, version: str, folder: Path, *, quick: bool) -> Path:
    """Write the installer for the folder `program` to `folder`, and return its path."""
    stripped = [path for pattern in _WITH_SYMBOLS for path in (program / "_internal").glob(pattern)]
    subprocess.run(["strip", "--strip-unneeded", *stripped], check=True)
    add_spares(program)
    installer = folder / f"NLP-Studio-{version}-linux-{platform.machine()}.run"
    write_installer(program, version, installer, quick=quick)
    return installer


def write_installer(program: Path, version: str, installer: Path, *, quick: bool) -> None:
    """Add the desktop's files to `program`, and join it to the script that installs it."""
    shutil.copy(_HERE / "fonts.conf", program / "spare")
    shutil.copy(_HERE / "file-types.xml", program)
    shutil.copy(ROOT / "resources" / "icon.svg", program)
    with tempfile.TemporaryDirectory() as name:
        unpacker = _copy_xz(Path(name), program)
        glibc = glibc_needed(binaries_in(program) + binaries_in(unpacker))
        first = _archive(unpacker, "gzip")
    second = _archive(program, f"xz --threads=0 --x86 --lzma2=preset={0 if quick else 6}")

    script = (_HERE / "install.sh").read_text("utf-8")
    values = {
        "VERSION": version,
        "MACHINE": platform.machine(),
        "GLIBC": glibc,
        "SCRIPT_LINES": script.count("\n"),
        "XZ_BYTES": len(first),
        "PROGRAM_BYTES": len(second),
        "DIGEST": hashlib.sha256(first + second).hexdigest(),
    }
    for key, value in values.items():
        script = script.replace(f"@{key}@", str(value))
    installer.write_bytes(script.encode("utf-8") + first + second)
    installer.chmod(0o755)
    print(f"It needs glibc {glibc} or later.")


def _copy_xz(folder: Path, program: Path) -> Path:
    """A bare Debian has gzip but not xz, and with gzip the installer would be too large."""
    xz = Path("/usr/bin/xz")
    for file in xz, Path(f"/usr/lib/{platform.machine()}-linux-gnu/liblzma.so.5"):
        shutil.copy(file, folder)
        add_licence(file, program)
    return folder


def _archive(folder: Path, compressor: str) -> bytes:
    command = [*_TAR, f"--use-compress-program={compressor}", "--file=-", "."]
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True).stdout
