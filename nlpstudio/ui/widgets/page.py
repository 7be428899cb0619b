"""The shape of every tab: controls on the left, the picture in the middle, the working on the right."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, Protocol, TypeVar, cast

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from nlpstudio.core.caching import Call
from nlpstudio.core.working import Working
from nlpstudio.model.captions import corpora_line, settings_line
from nlpstudio.model.results import Result
from nlpstudio.model.settings import Record
from nlpstudio.ui.runner import Task
from nlpstudio.ui.theme import em
from nlpstudio.ui.widgets.banner import Banner, Remedy, Tone
from nlpstudio.ui.widgets.basics import STRETCH, ElidedLabel, Item, column, row, scrolling
from nlpstudio.ui.widgets.divider import Divider
from nlpstudio.ui.widgets.form import Form
from nlpstudio.ui.widgets.headed_tabs import HeadedTabs
from nlpstudio.ui.widgets.job_bar import JobBar
from nlpstudio.ui.widgets.lazy_tabs import LazyTabs
from nlpstudio.ui.widgets.method_bar import MethodBar
from nlpstudio.ui.widgets.output import Output, Status, Veil
from nlpstudio.ui.widgets.plot import Plot
from nlpstudio.ui.widgets.saving import Caption, Saver
from nlpstudio.ui.widgets.tiles import Tiles
from nlpstudio.ui.widgets.working import WorkingPane
from nlpstudio.ui.workspace import Workspace

Settings = TypeVar("Settings", bound=Record)
Value = TypeVar("Value")
Figures = TypeVar("Figures", bound=Result)

OUT_OF_DATE = "Out of date: the job was stopped, so the dimmed results are not those of these settings."
_NOT_MADE = "The job was stopped, so these settings have no result yet."
_OF_EARLIER_SETTINGS = "This result was out of date when it was saved, so its settings are not known."
_WORKING_EMS = 23
_TITLE_EMS = 13, 27  # the least and the most that a title claims beside the views
_WIDEST_SHARE = 0.46  # of the page that the two side columns may take
_WORKING_SHARE = 0.25  # that the working may take when the controls are hidden
_SIDE_STRETCH = 1000  # the side columns take all that they may, and the middle has the rest


class Picture(Protocol):
    def save(self) -> None: ...

    def copy(self) -> None: ...


class Listing(Protocol):
    def save(self) -> None: ...

    def focus_filter(self) -> None: ...


class Page(QWidget, Generic[Settings]):
    """A subclass makes its controls with `form`, its row of `views` too, and calls `lay_out`."""

    withheld_changed = Signal()

    key: ClassVar[str]  # of its tab
    controls_ems = 16
    file_commands = "&New corpus: type or paste…", "&Open files…", "&Save workspace"  # name `new`, `open` and `save`
    views: LazyTabs

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.outputs: list[Output[Any]] = []
        self.headline: Output[Any] | None = None  # what its tiles show
        self._followers: list[Callable[[], object]] = []
        self._followed = workspace.settings[self.key], workspace.shared
        self.form: Form[Settings] = Form(workspace, (self.key,), self._followers)
        self.title = ElidedLabel("title")
        self.banner = Banner()  # for what comes of a command, such as opening a file
        self.remarks = Banner()  # for `remark`
        self.out_of_date = Banner(dismissable=False)
        self.working = WorkingPane(lambda: self.saver.refuses())
        self.working.addAction("Copy as Python", workspace.python_requested.emit)
        self.methods = MethodBar()  # a subclass adds the lists that choose its method
        self.job_bar = JobBar(workspace.runner)
        self.saver = Saver(self, self.new_task, self.banner.show_message, self.caption)
        self._shares: Mapping[str, float] = {}  # of its width, for the side columns that the user has dragged
        self._veils = [Veil(each) for each in (self.title, self.remarks, self.working)]  # they speak of any result
        self._remark = ""
        self._warned_of_saving = False
        self._is_following = False
        workspace.changed.connect(self._follow_settings)

    @property
    def settings(self) -> Settings:
        """The tab's record."""
        return self.form.settings

    @property
    def view(self) -> Any:
        """The innermost view on show."""
        view = self.views.current()
        while isinstance(inner := getattr(view, "views", view), LazyTabs):
            view = inner.current()
        return view

    @property
    def picture(self) -> Picture | None:
        """What *Save figure* saves."""
        picture: Picture | None = self.view.picture
        return picture

    @property
    def table(self) -> Listing | None:
        """What *Save table* saves."""
        listing: Listing | None = self.view.listing
        return listing

    @property
    def figure(self) -> str | None:
        """The chosen tile, while the headline has a result."""
        figure: str | None = getattr(self.settings, "figure", None)
        return figure if self.headline and self.headline.value and figure in self.headline.value.figures else None

    def heading(self) -> str:
        """The title. Like the next two, it is asked for after every change of the settings or of a result."""
        return ""

    def remark(self) -> tuple[str, Tone, Remedy | None] | None:
        """What the user should know about the results on show, for a banner."""
        return None

    def current_working(self) -> Working:
        """What the Working pane shows."""
        headline: Result | None = self.headline.value if self.headline else None
        if headline and self.figure:
            return headline.working_of_figure(self.figure)
        return cast(Working, self.view.working)

    def caption(self, name: str) -> Caption:
        """For a figure or a table of the view on show. A chart may have a caption of its own."""
        title = name[:1].upper() + name[1:]
        view = self.view
        if any(output.is_out_of_date for output in self.outputs if output.owner is view):
            return title, _OF_EARLIER_SETTINGS
        settings = settings_line(self.workspace.settings, view.form.path, view.form.examples)
        sources = self.sources()
        if isinstance(view.picture, Plot) and view.picture.chart and (own := view.picture.chart.caption):
            corpus = self.workspace.shared.whole.name
            sources = [*own[:2], *(line for line in own[2:] if corpus in line)]  # the others are about its marks
        return tuple(filter(None, (title, *sources, settings)))

    def sources(self) -> list[str]:
        """The lines of a caption that name the data, and whatever the settings do not say of the method."""
        return [self.heading(), corpora_line(self.workspace.settings, self.view.form.path)]

    def lay_out(self, controls: list[Item], middle: list[Item]) -> None:
        """Put the three columns together."""
        panel, self._header = QWidget(), QWidget()
        panel.setLayout(column(*controls, STRETCH, spacing=4))
        self._controls = scrolling(panel)
        self._header.setLayout(header := row(self.title, self.job_bar))
        header.setStretch(0, 1)
        self._banners = QWidget()
        self._banners.setLayout(column(self.out_of_date, self.banner, self.remarks, spacing=6))
        for banner in (self.out_of_date, self.banner, self.remarks):
            banner.toggled.connect(self._fit_banners)
        self._fit_banners()
        if isinstance(views := middle[0], LazyTabs):
            headed = HeadedTabs(self, self._header, views, self._title_width, self._banners)
            centre = column(headed, *middle[1:])
        else:
            centre = column(self._header, self._banners, *middle)
        self.dividers = {
            "controls": Divider("controls", self._controls, outwards=-1),
            "working": Divider("working", self.working, outwards=1),
        }
        right = column(self.methods, self.working, spacing=0)
        layout = row(self._controls, self.dividers["controls"], centre, self.dividers["working"], right, spacing=0)
        layout.setContentsMargins(10, 10, 10, 10)
        layout.setStretch(2, 1)
        self._columns = layout
        self.setLayout(layout)

    def new_output(
        self,
        owner: QWidget,
        ask: Callable[[], Call[Value] | None],
        draw: Callable[[Value], object] = lambda value: None,
        clear: Callable[[str], object] = lambda message: None,
    ) -> Output[Value]:
        """Keep a result current while `owner` is on screen. This is the only way to put a result there."""
        output = Output(owner, self.new_task(), ask, draw, clear)
        output.changed.connect(self.redraw)
        output.started.connect(self.run_again)  # results share their costly steps
        self.outputs.append(output)
        return output

    def new_headline(self, tiles: Tiles, ask: Callable[[], Call[Figures]]) -> Output[Figures]:
        """The output whose `figures` fill the tab's tiles. The chosen tile's working then comes before a view's."""
        self.headline = self.new_output(self, ask, lambda result: tiles.show_values(result.figures), tiles.clear)
        self.headline.cover(tiles)
        return self.headline

    def new_task(self, *, brief: bool = False) -> Task:
        """For a command, such as opening a file or training an item. It ends by editing the settings, or by saving."""
        task = Task(self.workspace.runner, brief=brief)
        self.job_bar.watch(task)
        task.failed.connect(self.banner.show_message)
        return task

    def restore(self, plain: object) -> None:
        """Set some of the tab's settings by their stored names."""
        self.flush()
        self.workspace.restore(self.key, plain)

    def flush(self) -> None:
        """Before the settings are stored or undone: pass on an edit that a control has held back for speed."""

    def withhold(self, is_withheld: bool) -> None:
        """While a lesson hides the results, they cannot be copied or saved either."""
        if is_withheld != self.saver.is_withheld:
            self.saver.is_withheld = is_withheld
            self.withheld_changed.emit()

    def leave_figure(self) -> None:
        """The user has turned from a tile to the view."""
        if getattr(self.settings, "figure", None) and self.headline:
            self.form.amend(figure=None)

    def run_again(self) -> None:
        """Start the jobs that were stopped."""
        for output in list(self.outputs):
            output.run_again()

    def redraw(self) -> None:
        """Bring the title, the banners and the Working pane in line with the settings and the results."""
        if self._is_following or not self.isVisible():
            return
        on_show = [output for output in self.outputs if output.owner.isVisible()]
        stopped = [output for output in on_show if output.status is Status.STOPPED]
        if stopped:
            message = OUT_OF_DATE if any(output.shown for output in stopped) else _NOT_MADE
            self.out_of_date.show_message(message, "warning", ("Run again", self.run_again))
        else:
            self.out_of_date.hide()
        for veil in self._veils:
            veil.cover(any(output.is_dimmed for output in on_show))
        self.title.setText(self.heading())
        self.working.set_working(self.current_working())
        self._show_remark()
        self._show_methods()

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def new(self) -> None:
        self.workspace.opening_requested.emit("type_text")

    def open(self) -> None:
        self.workspace.opening_requested.emit("choose_files")

    def save(self) -> None:
        self.workspace.saving_requested.emit()

    def show_words(self, *words: str) -> None:
        """Answer another tab's request to show these words."""

    def paste(self) -> None:
        """Take the clipboard when no text field has the focus."""

    def may_close(self) -> bool:
        """The first attempt fails while a file is being saved."""
        if self.saver.busy and not self._warned_of_saving:
            self._warned_of_saving = True
            self.banner.show_message(
                "A file is still being saved. Wait for it, or close again to give it up.", "warning"
            )
            return False
        return True

    def cancel(self) -> None:
        self.job_bar.cancel()

    def save_figure(self) -> None:
        if self.picture:
            self.picture.save()
        else:
            self.banner.show_message("This tab has no figure to save.", "note")

    def copy_figure(self) -> None:
        if self.picture:
            self.picture.copy()
        else:
            self.banner.show_message("This tab has no figure to copy.", "note")

    def show_controls(self, shown: bool) -> None:
        """Show or hide the left column."""
        self._controls.setVisible(shown)
        self._size_columns()

    def set_shares(self, shares: Mapping[str, float]) -> None:
        """Give `controls` and `working` these shares of the width. One that is not named has its usual width."""
        self._shares = shares
        self._size_columns()

    def save_table(self) -> None:
        if self.table:
            self.table.save()
        else:
            self.banner.show_message("This tab has no list to save. Try File > Save figure.", "note")

    def focus_filter(self) -> None:
        if self.table:
            self.table.focus_filter()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange) and self.layout():
            self._size_columns()
        return super().event(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """For a picture that has no menu of its own."""
        under = self.childAt(event.pos())
        if isinstance(self.picture, QWidget) and under and (under is self.picture or self.picture.isAncestorOf(under)):
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction("Copy figure", self.copy_figure)
            menu.addAction("Save figure…", self.save_figure)
            menu.popup(event.globalPos())

    def _title_width(self) -> int:
        least, most = (em(self, each) for each in _TITLE_EMS)
        return min(max(self.title.fontMetrics().horizontalAdvance(self.title.text()), least), most)

    def _size_columns(self) -> None:
        alone = self._controls.isHidden()
        room = _WORKING_SHARE / _WORKING_EMS if alone else _WIDEST_SHARE / (self.controls_ems + _WORKING_EMS)
        unit = min(em(self), room * self.width())
        controls_unit = em(self) if self.working.isHidden() else max(unit, 0.9 * em(self))
        for place, side, widget, usual in (
            (0, "controls", self._controls, self.controls_ems * controls_unit),
            (4, "working", self.working, _WORKING_EMS * unit),
        ):
            wanted = self._shares[side] * self.width() if side in self._shares else usual
            widget.setMinimumWidth(round(min(wanted, usual)))  # a wider one gives way to the middle
            widget.setMaximumWidth(round(wanted))
            self._columns.setStretch(place, 0 if widget.isHidden() else _SIDE_STRETCH)
        self.methods.setMaximumWidth(self.working.maximumWidth())
        self._header.setFixedHeight(em(self, 2))
        self._show_methods()

    def _show_methods(self) -> None:
        self.methods.follow(self._controls, self._controls.isHidden() and not self.working.isHidden())

    def _fit_banners(self) -> None:
        self._banners.setVisible(any(not each.isHidden() for each in (self.out_of_date, self.banner, self.remarks)))

    def _follow_settings(self) -> None:
        followed = self.settings, self.workspace.shared
        if all(now is before for now, before in zip(followed, self._followed, strict=True)):
            return
        self._followed = followed
        self._is_following = True
        try:
            for show in list(self._followers):
                show()
            for output in list(self.outputs):
                output.update()
        finally:
            self._is_following = False
        self.redraw()

    def _show_remark(self) -> None:
        """One that the user has dismissed stays away until it changes."""
        remark = self.remark()
        message = remark[0] if remark else ""
        if message != self._remark:
            self._remark = message
            if remark:
                self.remarks.show_message(*remark)
            else:
                self.remarks.hide()
