"""The pages in docs/fields list just the settings that are stored."""

import re
from pathlib import Path

import pytest

import nlpstudio
from nlpstudio.model.studio import default_settings
from nlpstudio.model.tabs import TAB_KEYS

DOCS = Path(__file__).parents[2] / "docs"
INDEX = (DOCS / "fields.md").read_text("utf-8")
PAGES = {path.stem: path.read_text("utf-8") for path in (DOCS / "fields").glob("*.md")}


def listed(page):
    """The names in the first column of the tables, by the view that their section is named after."""
    names = {}
    for view, section in re.findall(r"^## ([^\n]*)(.*?)(?=^## |\Z)", page, re.MULTILINE | re.DOTALL):
        if cells := re.findall(r"^\| (`[^|]*)\|", section, re.MULTILINE):
            names["" if view == "The whole tab" else view] = set(re.findall("`(.*?)`", "".join(cells)))
    return names


def stored(record, *titles):
    yield " > ".join(titles), {each.name for each, _ in record.own_settings() if each.is_stored}
    for each, view in record.views():
        yield from stored(view, *titles, each.name)


SHARED = set().union(*listed(INDEX).values())


@pytest.mark.parametrize("key", TAB_KEYS)
def test_a_tabs_page_lists_the_fields_of_all_its_views(key):
    documented = listed(PAGES[key])
    own = {view: names - (SHARED - documented.get(view, set())) for view, names in stored(default_settings(key))}
    assert {view: names for view, names in own.items() if names} == documented


def test_the_index_names_every_page_and_only_shared_fields_that_exist():
    assert re.findall(r"\(fields/(\w+)\.md\)", INDEX) == TAB_KEYS
    assert set(PAGES) == set(TAB_KEYS)
    assert {name for key in TAB_KEYS for _, names in stored(default_settings(key)) for name in names} >= SHARED


def test_the_files_that_the_manual_names_exist():
    named = re.findall(r"`([\w/]+\.py)`", "\n".join(PAGES.values()))
    assert named and [name for name in named if not (Path(nlpstudio.__file__).parent / name).is_file()] == []
