"""The lessons on offer: the bundled ones, then the user's."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, takewhile
from pathlib import Path

from nlpstudio.core.errors import FileError, StudioError
from nlpstudio.core.files import resource, saving, user_file
from nlpstudio.core.lessons.lesson import Lesson, read_lesson
from nlpstudio.core.text.readers.reading import read_utf8

ENDING = ".toml"


@dataclass(frozen=True)
class Library:
    lessons: Sequence[Lesson]
    problems: Sequence[str]  # of the files that are left out

    def step_for(self, place: Sequence[str]) -> tuple[Lesson, int]:
        """The first step on a view, in the lesson that keeps most to its tab; of equals, the user's or the earlier."""

        def likeness(lesson: Lesson) -> list[int]:
            pairs = (zip(step.place, place, strict=False) for step in lesson.steps)
            return [len(list(takewhile(lambda pair: pair[0] == pair[1], each))) for each in pairs]

        def fitness(lesson: Lesson) -> tuple[int, float, bool]:
            depths = likeness(lesson)
            return max(depths), sum(map(bool, depths)) / len(depths), lesson.path.parent != resource("lessons")

        depths = likeness(best := max(self.lessons, key=fitness))
        return best, depths.index(max(depths))


def user_folder() -> Path:
    return user_file("lessons")


def load_library(tabs: Sequence[str], others: Sequence[Path] = ()) -> Library:
    lessons, problems = [], []
    for path in dict.fromkeys([*_listed(resource("lessons")), *_listed(user_folder()), *others]):
        try:
            lessons.append(read_lesson(path, tabs))
        except StudioError as error:
            problems.append(str(error))
    if not lessons:
        raise FileError(str(resource("lessons")), "no lesson could be read. Install NLP Studio again")
    return Library(lessons, problems)


def copy_for_editing(path: Path) -> Path:
    """Into the user's folder, under a name that is free."""
    names = (f"{path.stem}-copy{f'-{number}' * (number > 1)}{ENDING}" for number in count(1))
    taken = {each.name.lower() for each in _listed(user_folder())}
    copy = user_folder() / next(name for name in names if name.lower() not in taken)
    with saving(copy, make_folder=True) as stream:
        stream.write(read_utf8(path, path.name))
    return copy


def _listed(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path for path in folder.iterdir() if path.suffix.lower() == ENDING and path.name[0] != ".")
    return []
