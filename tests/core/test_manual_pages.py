"""Reading and searching the manual, and that all of it can be reached."""

import pytest

from nlpstudio.core.errors import StudioError
from nlpstudio.core.files import resource
from nlpstudio.core.manual import CONTENTS, FOLDER, read_contents, read_page, search

PAGES = sorted(FOLDER.rglob("*.md"))
README = FOLDER.parent / "README.md"
EXAMPLE = """# Cats and `dogs`

A [cat](cats.md#food) sat
on <s>. ![A mat](mat.png)

## What's new?

```sh
# no heading
```

## What's new?

| Pet | Sound |
|---|---|
| dog | A bark, or a growl |

## Barking

It is loud.
"""


@pytest.fixture
def page(write):
    return read_page(write("pets.md", EXAMPLE))


def links(path):
    """The file and the anchor of each link and picture that does not lead to the web."""
    for section in read_page(path).sections:
        for link in section.links:
            if not link.address.startswith("https://"):
                name, _, anchor = link.address.partition("#")
                yield (path.parent / name).resolve() if name else path, anchor


def test_a_page_has_githubs_anchors_and_keeps_angle_brackets(page):
    assert [each.anchor for each in page.sections] == ["cats-and-dogs", "whats-new", "whats-new-1", "barking"]
    assert page.sections[0].text == "A cat sat on <s>. A mat"
    assert [link.address for link in page.sections[0].links] == ["cats.md#food", "mat.png"]
    assert "&lt;s&gt;" in page.html


@pytest.mark.parametrize(
    ("query", "anchors"),
    [
        ("BARK", ["barking", "whats-new-1"]),
        ("bark growl", ["whats-new-1"]),
        ("cats loud", ["barking"]),  # the title counts for every section
        ("<s>", ["cats-and-dogs"]),
        ("ark", []),
        ("(", []),
        (" ", []),
    ],
)
def test_a_search_wants_every_word_and_puts_headings_first(page, query, anchors):
    assert [hit.section.anchor for hit in search([page], query)] == anchors


def test_a_missing_page_is_named(tmp_path):
    with pytest.raises(StudioError, match=r"gone\.md"):
        read_page(tmp_path / "gone.md")


def test_every_link_anchor_and_picture_resolves():
    broken = []
    for path in [README, *PAGES]:
        for target, anchor in links(path):
            if not target.is_file() or (anchor and anchor not in [each.anchor for each in read_page(target).sections]):
                broken.append((path.name, target.name, anchor))
    assert broken == []


def test_the_manual_leads_only_to_pages_and_pictures_that_are_installed_with_it():
    targets = {target for path in PAGES for target, _ in links(path)}
    assert {each for each in targets if each.suffix not in (".md", ".png")} == set()
    assert {each for each in targets if not {FOLDER, resource("")} & set(each.parents)} == set()


def test_every_page_is_in_the_contents_once_and_every_picture_on_a_page():
    listed = [page.path for part in read_contents().values() for page in part.values()]
    assert sorted([CONTENTS, *listed]) == PAGES
    assert set((FOLDER / "images").iterdir()) <= {target for path in [README, *PAGES] for target, _ in links(path)}
