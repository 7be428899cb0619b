"""Binding controls to the settings of one record. A control shows its setting, and holds nothing else."""

import time
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QLineEdit, QSpinBox, QWidget

from nlpstudio.core.wording import shortened
from nlpstudio.model.kinds import Choice, Maybe, Real, TextName, Whole
from nlpstudio.model.settings import Path, Setting
from nlpstudio.model.shared import NOTHING, PREVIOUS, Shared
from nlpstudio.model.studio import setting_at, value_at
from nlpstudio.ui.widgets.basics import text_field
from nlpstudio.ui.widgets.binding import UndoKeys, access_to
from nlpstudio.ui.widgets.controls import Picker, spin_box
from nlpstudio.ui.widgets.lazy_tabs import LazyTabs
from nlpstudio.ui.widgets.tiles import Tiles
from nlpstudio.ui.widgets.title_fitter import TitleFitter
from nlpstudio.ui.workspace import Workspace

Settings = TypeVar("Settings")
Widget = TypeVar("Widget", bound=QWidget)
_PAUSE_SECONDS = 2  # after which a control's next change is a new step to undo
_UNSET = object()


class Form(Generic[Settings]):
    """Settings are named by their attribute in the record."""

    def __init__(self, workspace: Workspace, path: Path, followers: list[Callable[[], object]]) -> None:
        """The page calls its `followers` after every change."""
        self.workspace = workspace
        self.path = path
        self.examples: dict[str, str] = {}  # what its boxes show while nothing is typed
        self._followers = followers
        self._shows: dict[QWidget, Callable[[], None]] = {}  # each brings a control in line with the settings

    @property
    def settings(self) -> Settings:
        """The record as it is now."""
        record: Settings = value_at(self.workspace.settings, self.path)
        return record

    @property
    def shared(self) -> Shared:
        """What the tabs lend each other."""
        return self.workspace.shared

    def within(self, *attributes: str) -> "Form[Any]":
        """The form of a view's record."""
        return Form(self.workspace, (*self.path, *attributes), self._followers)

    def edit(self, description: str = "", /, **changes: Any) -> None:
        """Do what the user asked for. The `description`, such as “deleting a rule”, follows “Undo” in the menu."""
        self.workspace.edit(self.path, changes, description or self._description(next(iter(changes))))

    def amend(self, **changes: Any) -> None:
        """Store what the user did not ask for, such as vectors that were trained unasked. It is no step to undo."""
        self.workspace.edit(self.path, changes, None)

    def follow(self, show: Callable[[], object]) -> None:
        """Call `show` now, and after every change. It may hide, enable or label widgets, and must be quick."""
        self._followers.append(show)
        show()

    def bind(self, widget: Widget, attribute: str) -> Widget:
        """Tie a control to a setting."""
        description = self._description(attribute)
        return self.link(
            widget, lambda: getattr(self.settings, attribute), lambda value: {attribute: value}, description
        )

    def link(
        self, widget: Widget, value: Callable[[], Any], changes: Callable[[Any], Mapping[str, Any]], description: str
    ) -> Widget:
        """Tie a control to a `value` that follows from the settings. Its own value turns into `changes` of them."""
        access = access_to(widget)
        shown: Any = _UNSET
        is_writing = False
        edited_at = -float("inf")

        def show() -> None:
            nonlocal shown, is_writing, edited_at
            wanted = value()
            if wanted is not shown and wanted != shown:
                shown = wanted
                edited_at = -float("inf")
                is_writing = True
                try:
                    access.write(wanted)
                finally:
                    is_writing = False

        def edit() -> None:
            nonlocal shown, edited_at
            if not is_writing:
                shown = access.read()
                continues = access.is_gradual and time.monotonic() - edited_at < _PAUSE_SECONDS
                edited_at = time.monotonic()
                self.workspace.edit(self.path, changes(shown), description, continues=continues)
                show()  # the settings may not have taken the value as it was

        self._shows[widget] = show
        self.follow(show)
        access.changed.connect(lambda *_: edit())
        if access.is_gradual:
            widget.installEventFilter(UndoKeys(widget))
        return widget

    def check_box(self, attribute: str, text: str = "") -> QCheckBox:
        """For a `Flag`."""
        return self.bind(QCheckBox(text or self._setting(attribute).label), attribute)

    def picker(self, attribute: str, *, fitted: bool = False) -> Picker:
        """For a `Choice`."""
        described = self._setting(attribute)
        assert isinstance(described.kind, Choice)
        return self.bind(Picker(described.label, described.kind.titles, "", fitted=fitted), attribute)

    def changing_picker(self, attribute: str, titles: Callable[[], Mapping[str, str]]) -> Picker:
        """For a `Name` whose choices follow from the settings. The first stands in for one that has gone."""
        picker = Picker(self._setting(attribute).label, {}, "")
        offered: Mapping[str, str] | None = None

        def refill() -> None:
            nonlocal offered
            wanted = titles()
            if offered is None or list(wanted.items()) != list(offered.items()):
                offered = wanted
                picker.offer(wanted, getattr(self.settings, attribute))

        self.follow(refill)
        return self.bind(picker, attribute)

    def text_picker(self, attribute: str, nothing: str = "Nothing") -> Picker:
        """For a `TextName`: the corpus and its subsets, and for a second text, `nothing` and the other corpora."""
        kind = self._setting(attribute).kind
        assert isinstance(kind, TextName)

        def titles() -> dict[str, str]:
            own = {key: text.name if text.subset else "The whole corpus" for key, text in self.shared.texts.items()}
            others = {
                key: f"{'Previous' if key == PREVIOUS else 'Earlier'} corpus: {shortened(text.name, 60)}"
                for key, text in self.shared.other_corpora.items()
            }
            return {NOTHING: nothing, **others, **own} if kind.second else own

        return self.changing_picker(attribute, titles)

    def spin_box(self, attribute: str, suffix: str = "") -> QSpinBox:
        """For a `Whole`."""
        described = self._setting(attribute)
        assert isinstance(described.kind, Whole)
        box = spin_box((described.kind.low, described.kind.high), described.kind.low, suffix)
        box.setAccessibleName(described.label)
        return self.bind(box, attribute)

    def decimal_box(self, attribute: str, decimals: int, step: float) -> QDoubleSpinBox:
        """For a `Real`."""
        described = self._setting(attribute)
        assert isinstance(described.kind, Real)
        box = QDoubleSpinBox(decimals=decimals, singleStep=step)
        box.setRange(described.kind.low, described.kind.high)
        box.setAccessibleName(described.label)
        return self.bind(box, attribute)

    def line(self, attribute: str, placeholder: str = "", style: str = "large") -> QLineEdit:
        """For a `Text`. One that may be None shows an example until the user types: see `suggest`."""
        return self.bind(text_field(self._setting(attribute).label, "", placeholder, style), attribute)

    def suggest(self, line: QLineEdit, attribute: str, example: str) -> None:
        """Show the example that a result was made from, unless the user has typed."""
        self.examples[attribute] = example
        self._shows[line]()  # a change that brings a view back draws it first, and would then empty the line
        if getattr(self.settings, attribute) is None and line.text() != example:
            with QSignalBlocker(line):
                line.setText(example)

    def tiles(self, attribute: str = "figure") -> Tiles:
        """For a `Choice` of headline numbers."""
        kind = self._setting(attribute).kind
        choice = kind.kind if isinstance(kind, Maybe) else kind
        assert isinstance(choice, Choice)
        return self.bind(Tiles(choice.titles), attribute)

    def views(self, name: str, make: Callable[[str], QWidget], attribute: str = "view") -> LazyTabs:
        """For a `view_choice`. `make` gets a view's title, when that view is first shown."""
        kind = self._setting(attribute).kind
        assert isinstance(kind, Choice)
        tabs = LazyTabs(name, list(kind.titles), make)
        TitleFitter(tabs)
        return self.bind(tabs, attribute)

    def _setting(self, attribute: str) -> Setting:
        return setting_at(self.workspace.settings, (*self.path, attribute))

    def _description(self, attribute: str) -> str:
        return f"the change of “{self._setting(attribute).label}”"
