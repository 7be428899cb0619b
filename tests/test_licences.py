import re
import tomllib
from pathlib import Path

from PySide6.QtWidgets import QMessageBox, QWidget

from nlpstudio.ui.about import show_about

ROOT = Path(__file__).parents[1]
RESOURCES = ROOT / "resources"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
INDEX = (RESOURCES / "README.md").read_text("utf-8")
LICENCES = {table: set(names.split(", ")) for table, names in re.findall(r"^\| `(.+?)` \| (.+?) \|", INDEX, re.M)}
WRITTEN_BY_US = {"", ".cfg", ".css", ".hmm", ".jsonl", ".md", ".pcfg", ".qss", ".svg", ".toml", ".tsv", ".txt"}


def test_every_derived_table_has_its_licences_and_credits():
    files = [path for path in RESOURCES.rglob("*") if path.is_file()]
    tables = [path for path in files if path.suffix not in WRITTEN_BY_US]
    assert {path.relative_to(RESOURCES).as_posix() for path in tables} == set(LICENCES)
    for path in [*tables, *(path for path in files if path.suffix == ".tsv")]:
        assert f"`{path.name}`" in path.with_name("README.md").read_text("utf-8")


def test_the_package_declares_every_licence_and_carries_every_notice():
    declared = set(PROJECT["license"].split(" AND "))
    assert declared == set().union(*LICENCES.values())
    assert all(f"\n| {name} | " in INDEX for name in declared)
    carried = {path for pattern in PROJECT["license-files"] for path in ROOT.glob(pattern)}
    assert carried == {ROOT / "LICENSE", *RESOURCES.rglob("NOTICE*"), *RESOURCES.rglob("README*")}


def test_the_notices_name_their_holders():
    notices = (RESOURCES / "spelling" / "NOTICE.txt").read_text("utf-8")
    for holder in ("Atkinson", "Titze", "Kuenning", "Beresford", "Garbe", "Princeton", "Carnegie Mellon"):
        assert re.search(f"Copyright .*{holder}", notices)


def test_the_readme_and_the_about_box_link_the_creative_commons_licences(qtbot):
    qtbot.addWidget(parent := QWidget())
    show_about(parent)
    box = parent.findChild(QMessageBox)
    box.close()
    links = re.findall(r"<(https://creativecommons.org/.*/)legalcode>", INDEX)
    assert len(links) == PROJECT["license"].count("CC-")
    for text in (box.text(), (ROOT / "README.md").read_text("utf-8")):
        assert all(link in text for link in links)
    assert all(f"{table.split('/')[0].replace('syntax', 'tagging').title()}:" in box.text() for table in LICENCES)
