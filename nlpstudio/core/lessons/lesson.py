"""A lesson, and reading one from its file. docs/lessons.md describes the format."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from nlpstudio.core.errors import FileError, StudioError
from nlpstudio.core.lessons.questions import Question, question_of
from nlpstudio.core.text.readers.reading import read_utf8
from nlpstudio.core.workspaces.values import State

MOST_BYTES, MOST_STEPS, MOST_CHARACTERS, _DEEPEST = 1_000_000, 100, 2000, 8
_SHARED = "tab", "corpus", "set"  # what a lesson may give for all its steps
_STEP_KEYS = "title", *_SHARED, "view", "say", "ask", "answer", "then", "why", "tolerance", "controls"
_KINDS: dict[Any, str] = {
    str: "text in quotes",
    dict: "a table",
    int | float: "a number",
    str | dict: "text or a table",
}


@dataclass(frozen=True)
class Step:
    source: str  # its file and number, for messages
    title: str
    tab: str
    corpus: str | State
    settings: State  # of the tab
    say: str
    ask: str
    question: Question
    then: State  # what is changed once the learner has replied, to show the answer
    why: str
    tolerance: float | None
    controls: bool  # whether they are needed even when presenting

    @property
    def place(self) -> tuple[str, ...]:
        """The tab, the view, and the view within that."""
        return self.tab, *_views(self.settings)

    def continued(self) -> "Step":
        return replace(self, settings=_merged(self.settings, self.then), then={})


@dataclass(frozen=True)
class Lesson:
    path: Path
    title: str
    steps: Sequence[Step]


def read_lesson(path: Path, tabs: Sequence[str]) -> Lesson:
    """What only a tab can judge, such as the names of its settings, is checked when a step is played."""
    if len(content := read_utf8(path, path.name)) > MOST_BYTES:
        raise FileError(path.name, f"a lesson may be {MOST_BYTES // 10**6} MB at most")
    try:
        table = tomllib.loads("\n".join(line.decode() for line in content.splitlines()))
    except (ValueError, RecursionError) as error:
        raise FileError(path.name, f"it is not valid TOML: {error}") from error
    source = path.name
    try:
        table = _keyed(table, ("title", *_SHARED, "step"))
        title, listed = _prose(table, "title"), table.get("step")
        if not isinstance(listed, list) or not 1 <= len(listed) <= MOST_STEPS:
            raise StudioError(f"A lesson has 1 to {MOST_STEPS} steps, each under a line [[step]].")
        steps, shared = [], {key: table[key] for key in _SHARED if key in table}
        for number, each in enumerate(listed, 1):
            source = f"{path.name}, step {number}"
            steps.append(_step(source, _keyed(each, _STEP_KEYS), shared, tabs))
    except StudioError as error:
        raise FileError(source, str(error)) from error
    return Lesson(path, title, steps)


def is_view(name: str) -> bool:
    """Among settings, a view's title has a capital, and a field's name has none."""
    return name[:1].isupper()


def _step(source: str, own: Mapping[str, Any], shared: Mapping[str, Any], tabs: Sequence[str]) -> Step:
    table = {**shared, **own}
    if (tab := _prose(table, "tab").lower()) not in tabs:
        raise StudioError(f"There is no tab “{tab}”. There are: {', '.join(tabs)}.")
    inherited = _value(shared, "set", dict, {}) if str(shared.get("tab", tab)).lower() == tab else {}
    settings = _merged(inherited, _value(own, "set", dict, {}))
    if "view" in own:
        settings["view"] = _prose(own, "view")
    if tab == "corpus" and "corpus" in settings:
        raise StudioError("Give the corpus as “corpus”, not as “set.corpus”.")
    if (tolerance := _value(own, "tolerance", int | float, None)) is not None and not 0 <= tolerance <= 1:
        raise StudioError("“tolerance” is a share of the answer, from 0 to 1.")
    if not isinstance(controls := own.get("controls", False), bool):
        raise StudioError("“controls” must be true or false.")
    if "answer" not in own:
        raise StudioError("“answer” is missing.")
    if not isinstance(own["answer"], dict):
        raise StudioError('An answer is not typed in. Say where the tab shows it: answer.figure = "tokens".')
    return Step(
        source,
        _prose(own, "title"),
        tab,
        _value(table, "corpus", str | dict, "sample"),
        settings,
        _prose(own, "say"),
        _prose(own, "ask"),
        question_of(own["answer"]),
        _value(own, "then", dict, {}),
        _prose(own, "why") if "why" in own else "",
        tolerance,
        controls,
    )


def _keyed(table: object, known: Sequence[str]) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise StudioError("A step begins with a line [[step]].")
    if unknown := [key for key in table if key.lower() not in known]:
        raise StudioError(f"There is no key “{unknown[0]}”. There are: {', '.join(known)}.")
    if len(lowered := {key.lower(): value for key, value in table.items()}) < len(table):
        raise StudioError("A key is given twice, in different letter case.")
    return lowered


def _value(table: Mapping[str, Any], key: str, kind: Any, default: Any) -> Any:
    if key in table and (not isinstance(table[key], kind) or isinstance(table[key], bool)):
        raise StudioError(f"“{key}” must be {_KINDS[kind]}.")
    _refuse_depth(table.get(key), _DEEPEST)
    return table.get(key, default)


def _refuse_depth(value: object, room: int) -> None:
    if isinstance(value, dict | list):
        if not room:
            raise StudioError(f"Settings may be nested {_DEEPEST} deep at most.")
        for each in value.values() if isinstance(value, dict) else value:
            _refuse_depth(each, room - 1)


def _prose(table: Mapping[str, Any], key: str) -> str:
    """Lines are joined, so that the file can be wrapped at will. An empty line begins a paragraph."""
    if not (text := _value(table, key, str, "").strip()):
        raise StudioError(f"“{key}” is missing.")
    if len(text) > MOST_CHARACTERS:
        raise StudioError(f"“{key}” may have {MOST_CHARACTERS:,} characters at most.")
    paragraphs = "\n".join(line.strip() for line in text.splitlines()).split("\n\n")
    return "\n".join(" ".join(each.split()) for each in paragraphs if each)


def _merged(first: State, second: State) -> dict[str, Any]:
    both = [key for key in first if is_view(key) and isinstance(first[key], dict) and isinstance(second.get(key), dict)]
    return {**first, **second, **{key: _merged(first[key], second[key]) for key in both}}


def _views(settings: State) -> Iterable[str]:
    if isinstance(view := settings.get("view"), str):
        yield view
        if isinstance(inner := settings.get(f"{view.lower()}_view"), str):
            yield inner
        elif isinstance(own := settings.get(view), dict):
            yield from _views(own)
