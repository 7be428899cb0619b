"""The middle of the window: a banner over the row of tabs, and the pages that are in them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nlpstudio.ui.runner import Runner
from nlpstudio.ui.topics import Topics
from nlpstudio.ui.turns import Turns
from nlpstudio.ui.widgets.banner import Banner
from nlpstudio.ui.widgets.basics import column

if TYPE_CHECKING:  # the window appears before the engine is imported
    from nlpstudio.ui.page_set import PageSet
    from nlpstudio.ui.widgets.page import Page


class Frame(QWidget):
    """This is all that the menus, the storage and the lessons know of the window."""

    added = Signal(object)  # a `PageSet` that is shown for the first time
    changed = Signal()  # which workspace is on show, its settings or its file
    page_due = Signal()  # the current tab's page is about to be shown
    noted = Signal(str)  # for the status bar

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self.runner = runner
        self.banner = Banner()
        self.tabs = Topics()
        self.page_set: PageSet | None = None  # the one on show
        self.parked: PageSet | None = None  # the user's own, while a lesson shows an example
        self._waiting: list[Callable[[], object]] = []
        self.showing = Turns(self)  # of the current tab's page
        self.setLayout(column(self.banner, self.tabs, spacing=0))
        self.tabs.currentChanged.connect(lambda _: self._enter())

    @property
    def pages(self) -> dict[str, Any]:
        """Those that are built. Opening a workspace replaces them all."""
        return self.page_set.pages if self.page_set else {}

    @property
    def page(self) -> "Page[Any] | None":
        """That of the current tab, if it is built."""
        return self.pages.get(self.tabs.key)

    @property
    def own_work(self) -> "PageSet | None":
        """The user's workspace, on show or not."""
        return self.parked or self.page_set

    def arrange(self) -> None:
        """Bring the current tab's page on screen in the latest style. It takes a few turns of the event loop."""
        self.showing.start(self._show_page())

    def when_ready(self, action: Callable[[], object]) -> None:
        """Do something as soon as there is a workspace."""
        if self.page_set:
            action()
        else:
            self._waiting.append(action)

    def proceed(self) -> None:
        """Do what the user asked for while there was no workspace."""
        while self._waiting:
            self._waiting.pop(0)()

    def visit(self, key: str, then: Callable[[Any], object] | None = None) -> None:
        """Go to a tab, and do something with its page as soon as there is one."""
        self.tabs.choose(key)
        if not self.page_set:
            self._waiting.append(partial(self.visit, key, then))
        elif then:
            self.showing.finish()
            then(self.page_set.page(key))

    def on_page(self, action: Callable[[Any], object]) -> None:
        """Do something with the current tab's page."""
        self.visit(self.tabs.key, action)

    def open_corpus(self, how: str) -> None:
        """`how` is a method of the Corpus tab's opener."""
        self.visit("corpus", lambda page: getattr(page.opener, how)())

    def park(self) -> None:
        """Take the workspace out of the window as it is, until `show_pages` is given it again."""
        self.parked = self.page_set
        self._take_out()

    def show_pages(self, page_set: "PageSet") -> None:
        """Put another workspace in the window, and dispose of the one on show."""
        if on_show := self.page_set:
            self._take_out()
            on_show.dispose()
        self.tabs.choose(page_set.tab)
        self.page_set = page_set
        if page_set is self.parked:
            self.parked = None
        else:
            self._listen_to(page_set)
        for key in page_set.pages:
            self._mount(key)
        self.changed.emit()
        self._enter()

    def _listen_to(self, page_set: "PageSet") -> None:
        workspace = page_set.workspace
        page_set.built.connect(self._mount)
        workspace.changed.connect(self.changed)
        workspace.tab_requested.connect(self.visit)
        workspace.words_requested.connect(self._show_words)
        workspace.opening_requested.connect(self.open_corpus)
        workspace.pretrained_requested.connect(self._open_pretrained)
        self.added.emit(page_set)

    def _show_words(self, key: str, words: tuple[str, ...]) -> None:
        self.visit(key, lambda page: page.show_words(*words))

    def _open_pretrained(self) -> None:
        self.visit("embeddings", lambda page: page.files.open_pretrained())

    def _take_out(self) -> None:
        for key, page in self.pages.items():
            self.tabs.unmount(key, page)
        self.page_set = None
        self.arrange()  # in place of any work on a page that has gone

    def _mount(self, key: str) -> None:
        self.tabs.mount(key, self.pages[key])

    def _enter(self) -> None:
        if not self.page_set:
            return
        self.page_set.tab = self.tabs.key
        page = self.page_set.page(self.tabs.key)
        self.arrange()
        if page.focusProxy() and not self.tabs.tabBar().hasFocus():  # else the arrow keys are walking the tabs
            page.setFocus()

    def _show_page(self) -> Iterator[None]:
        """Building, styling, showing and painting take up to 25 ms each, so the event loop runs in between."""
        page = self.page
        if page and page.isHidden():
            yield
            self.page_due.emit()
            page.ensurePolished()
            yield
            self.tabs.reveal(page)
        self.page_due.emit()
        yield
