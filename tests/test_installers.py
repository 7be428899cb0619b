"""The parts of the installers' build that need no PyInstaller. A shell script stands in for the frozen program."""

import configparser
import os
import shlex
import shutil
import subprocess
import sys
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest
from PIL import Image

from nlpstudio.core.files import resource
from scripts.installers import entry, licences, linux
from scripts.installers.linux.libraries import add_spares, glibc_needed
from scripts.installers.windows.icon import SIZES, write_icon

on_debian = pytest.mark.skipif(not all(map(shutil.which, linux.TOOLS)), reason="needs the Linux installer's tools")


def test_the_windows_icon_is_drawn_at_every_size(tmp_path):
    write_icon(resource("icon.svg"), tmp_path / "icon.ico")
    with Image.open(tmp_path / "icon.ico") as icon:
        assert icon.info["sizes"] == {(size, size) for size in SIZES}
        assert icon.getpixel((20, 128)) == (0x15, 0x65, 0xC0, 255)
        assert icon.getpixel((0, 0))[3] == 0


@pytest.mark.parametrize("original", [None, "/theirs"])
def test_programs_that_the_studio_starts_get_the_users_library_path(monkeypatch, original):
    environment = {"LD_LIBRARY_PATH": "/ours", "QT_PLUGIN_PATH": "/ours/plugins"}
    if original:
        environment["LD_LIBRARY_PATH_ORIG"] = original
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", environment)
        patch.setattr(sys, "platform", "linux")
        entry.restore_environment()
    assert environment.get("LD_LIBRARY_PATH") == original
    assert "/ours" not in str(environment)


def package_with(folder, *names):
    info = folder / "toy-1.dist-info"
    info.mkdir()
    for name in "METADATA", "WHEEL", *names:
        (info / name).write_text("Name: toy\nVersion: 1\n", "utf-8")
    (folder / "toy.py").touch()
    (info / "RECORD").write_text("toy.py,,\n" + "".join(f"{info.name}/{p.name},,\n" for p in info.iterdir()), "utf-8")
    return PathDistribution(info)


def test_a_package_that_is_used_gives_its_licence_and_credits(tmp_path):
    package = package_with(tmp_path, "COPYING")
    assert licences.has_any(package, {tmp_path.resolve() / "toy.py"})
    assert not licences.has_any(package, {tmp_path.resolve() / "other.py"})
    licences.copy_notices(package, tmp_path / "out")
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"COPYING", "METADATA"}


def test_a_package_without_a_licence_stops_the_build(tmp_path):
    with pytest.raises(FileNotFoundError, match="toy has no licence"):
        licences.copy_notices(package_with(tmp_path), tmp_path / "out")


@on_debian
def test_system_libraries_but_not_glibc_become_spares_with_their_licences(tmp_path):
    shutil.copy("/usr/bin/xz", tmp_path)
    add_spares(tmp_path)
    assert [path.name for path in (tmp_path / "spare").iterdir()] == ["liblzma.so.5"]
    assert len(list(tmp_path.glob("licences/system/liblzma5-*.txt"))) == 1
    needed, present = glibc_needed([tmp_path / "xz"]), os.confstr("CS_GNU_LIBC_VERSION")
    assert 17 <= int(needed.removeprefix("2.")) <= int(present.removeprefix("glibc 2."))


def make_installer(folder, version):
    program = folder / version
    for name in "spare/libc.so.6", "spare/librare.so.1", f"_internal/only-in-{version}":
        (program / name).parent.mkdir(parents=True, exist_ok=True)
        (program / name).touch()
    (program / "nlpstudio").write_text(f"#!/bin/sh\nprintf '%s|' {version} \"$@\"\n", "utf-8")
    (program / "nlpstudio").chmod(0o755)
    linux.write_installer(program, version, folder / f"{version}.run", quick=True)
    return folder / f"{version}.run"


@pytest.fixture(scope="module")
def installers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installers")
    return make_installer(folder, "1.0"), make_installer(folder, "2.0")


class Account:
    def __init__(self, home):
        self.home = home
        self.folder = home / ".local/opt/nlpstudio"
        self.link = home / ".local/bin/nlpstudio"
        home.mkdir()

    def run(self, *command):
        environment = {"HOME": str(self.home), "PATH": os.defpath}
        return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=False)


@pytest.fixture
def account(tmp_path):
    return Account(tmp_path / "Zoë O'Neil")


@on_debian
class TestLinuxInstaller:
    def test_it_installs_once_and_passes_its_arguments_on(self, account, installers):
        first = account.run("sh", installers[0], "my file.txt")
        assert (first.returncode, first.stdout) == (0, "1.0|my file.txt|")
        assert "Installing" in first.stderr
        again = account.run("sh", installers[0])
        assert (again.stdout, again.stderr) == ("1.0|", "")
        assert account.run(account.link, "align").stdout == "1.0|align|"

    def test_the_desktop_entry_starts_it(self, account, installers):
        account.run("sh", installers[0])
        desktop = configparser.ConfigParser(interpolation=None)
        desktop.read(account.home / ".local/share/applications/nlpstudio.desktop", "utf-8")
        program, files = shlex.split(desktop["Desktop Entry"]["Exec"])
        assert (account.run(program).stdout, files) == ("1.0|", "%F")
        assert Path(desktop["Desktop Entry"]["Icon"]).read_bytes() == resource("icon.svg").read_bytes()

    def test_only_a_library_that_the_system_lacks_is_put_in_place(self, account, installers):
        account.run("sh", installers[0])
        assert [path.name for path in account.folder.glob("_internal/lib*")] == ["librare.so.1"]

    def test_an_upgrade_leaves_nothing_of_the_old_version(self, account, installers):
        account.run("sh", installers[0])
        assert account.run("sh", installers[1]).stdout == "2.0|"
        assert [path.name for path in account.home.rglob("only-in-*")] == ["only-in-2.0"]
        assert list(account.folder.parent.iterdir()) == [account.folder]

    def test_a_damaged_download_leaves_the_old_version(self, account, installers, tmp_path):
        account.run("sh", installers[0])
        (cut := tmp_path / "cut.run").write_bytes(installers[1].read_bytes()[:-1])
        refusal = account.run("sh", cut)
        assert (refusal.returncode, "Download it again" in refusal.stderr) == (2, True)
        assert account.run(account.link).stdout == "1.0|"

    def test_a_system_that_is_too_old_is_told_so(self, account, installers, tmp_path):
        (tmp_path / "getconf").write_text("#!/bin/sh\necho glibc 2.9\n", "utf-8")
        (tmp_path / "getconf").chmod(0o755)
        refusal = account.run("env", f"PATH={tmp_path}:{os.defpath}", "sh", installers[0])
        assert (refusal.returncode, "too old" in refusal.stderr) == (2, True)
        assert not list(account.home.iterdir())

    def test_it_is_neither_upgraded_nor_removed_while_it_runs(self, account, installers):
        account.run("sh", installers[0])
        shutil.copy(shutil.which("cat"), account.folder / "nlpstudio")
        with subprocess.Popen(["cat"], executable=account.folder / "nlpstudio", stdin=subprocess.PIPE):
            for script in installers[1], account.folder / "uninstall":
                assert account.run("sh", script).stderr == "NLP Studio is open. Close it, then try again.\n"
        assert (account.folder / "_internal/only-in-1.0").exists()

    def test_uninstalling_leaves_the_users_work_and_nothing_else(self, account, installers):
        account.run("sh", installers[0])
        work = {account.folder / "essay.nlpstudio", account.home / ".local/share/nlpstudio/dictionary.txt"}
        for path in work:
            path.parent.mkdir(exist_ok=True)
            path.touch()
        assert account.run(account.folder / "uninstall").returncode == 0
        left = {path for path in account.home.rglob("*") if not path.is_dir()}
        assert {path for path in left if "nlp" in str(path.relative_to(account.home))} == work

    def test_another_program_of_the_same_name_is_left_alone(self, account, installers):
        account.link.parent.mkdir(parents=True)
        account.link.write_text("from pipx", "utf-8")
        assert "left alone" in account.run("sh", installers[0]).stderr
        account.run(account.folder / "uninstall")
        assert account.link.read_text("utf-8") == "from pipx"
