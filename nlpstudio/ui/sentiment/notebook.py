"""Keeps the user's file of annotations in step with the labels that are given, taken away and undone."""

from collections import defaultdict
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from shiboken6 import isValid

from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Progress, silent
from nlpstudio.core.sentiment.annotations import ME, People, load_annotations, save_annotations
from nlpstudio.model.sentiment.annotators import NO_LABELS, Annotators, with_labels
from nlpstudio.model.sentiment.settings import Settings
from nlpstudio.model.studio import with_value
from nlpstudio.ui.runner import Task
from nlpstudio.ui.widgets.page import Page


class _Unsaved:
    """The changes that are not yet in the file. A save holds on to this, since it may outlast the page."""

    def __init__(self) -> None:
        self.people: People = {}

    def add(self, name: str, labels: dict[str, str]) -> None:
        self.people = {**self.people, name: {**self.people.get(name, {}), **labels}}

    def write(self, _: Progress = silent) -> People:
        return save_annotations(lambda: self.people)

    def note_written(self, written: People) -> None:
        if self.people is written:
            self.people = {}


class Notebook(QObject):
    """Only what the user has changed here enters the file. Labels that came with a workspace go with it."""

    def __init__(self, page: Page[Settings]) -> None:
        super().__init__(page)
        self._form = page.form
        self._workspace = page.workspace
        self._banner = page.banner
        self._residents = {ME}  # the annotators who belong in the file
        self._touched: defaultdict[str, set[str]] = defaultdict(set)  # digests, by annotator
        self._followed = page.settings.annotations
        self._unsaved = _Unsaved()
        self._has_warned = False
        self._loader = Task(page.workspace.runner)  # not the page's tasks, since Cancel must not stop them
        self._writer = Task(page.workspace.runner)
        self._loader.failed.connect(self._report_unreadable)
        self._writer.failed.connect(self._report_unsaved)
        self.destroyed.connect(self._loader.retire)
        self.destroyed.connect(partial(_finish_alone, self._writer))
        page.form.follow(self._follow)

    def load(self) -> None:
        """Take in the file, with what a lesson's page or another window has saved since."""
        people = self._form.settings.annotators
        self._loader.start(partial(_read, people, self._unsaved.people), partial(self._take_in, people))

    def change(self, description: str, name: str, labels: dict[str, str], views: dict[str, Any] | None = None) -> None:
        """Give some labels, where "" takes one away. Changes of the `views` belong to the same step to undo."""
        if name in self._residents:
            self._touched[name].update(labels)
        annotations = with_labels(self._form.settings.annotations, {name: labels})
        self._workspace.restore("sentiment", {"annotations": annotations, **(views or {})}, description)

    def admit(self, name: str) -> None:
        """From now on, changes to this annotator's labels are saved."""
        self._residents.add(name)

    def flush(self) -> bool:
        """Save at once. False the first time that this fails."""
        try:
            if self._unsaved.people:
                self._writer.drop()
                self._unsaved.note_written(self._unsaved.write())
        except StudioError as error:
            self._report_unsaved(f"{error}. Close again to give them up")
            had_warned = self._has_warned
            self._has_warned = True
            return had_warned
        return True

    def _follow(self) -> None:
        before = self._followed
        people = self._form.settings.annotators
        self._followed = people.given
        for name, touched in self._touched.items() if people.given is not before else ():
            annotator = people[name]
            if digests := touched.intersection(annotator.given.differences(before.get(name, NO_LABELS))):
                labels = {digest: annotator.label(digest) for digest in digests}
                self._unsaved.add(name, labels)
                self._has_warned = False
                self._save()

    def _save(self) -> None:
        self._writer.start(self._unsaved.write, self._unsaved.note_written)

    def _take_in(self, asked: Annotators, outcome: tuple[set[str], Annotators]) -> None:
        names, people = outcome
        self._residents |= names
        if asked != self._form.settings.annotators:  # a label was given meanwhile
            self.load()
        elif people != asked:  # this is no edit: it cannot be undone, and the chosen rows stay
            self._followed = people.given
            studio = with_value(self._workspace.settings, ("sentiment", "annotations"), people.given)
            self._workspace.replace(with_value(studio, ("sentiment", "filed"), people.filed))

    def _report_unreadable(self, reason: str) -> None:
        if not self._unsaved.people:  # else the banner offers to save again
            self._banner.show_message(f"Your annotations cannot be shown. {reason}.", "warning")

    def _report_unsaved(self, reason: str) -> None:
        self._banner.show_message(f"Your latest labels are not saved. {reason}.", "error", ("Try again", self._retry))

    def _retry(self) -> None:
        self._banner.hide()
        self._save()


def _finish_alone(writer: Task, *_: object) -> None:
    """The page has gone, and its banner with it."""
    if not isValid(writer):  # the whole window has gone, and saved on closing
        return
    runner = writer.runner
    writer.failed.connect(lambda reason: runner.noted.emit(f"Your latest labels are not saved. {reason}."))
    writer.retire_when_done()


def _read(people: Annotators, unsaved: People, _: Progress) -> tuple[set[str], Annotators]:
    """The names in the file, and everyone's labels once it is taken in. What is not yet saved is newer than it."""
    stored = {
        name: {digest: label for digest, label in labels.items() if digest not in unsaved.get(name, ())}
        for name, labels in load_annotations().items()
    }
    return set(stored), people.taking_in(people.news_in(stored))
