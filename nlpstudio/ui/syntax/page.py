"""The Syntax tab. Each of its pages brings its own controls, picture and working."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QSizePolicy, QWidget

from nlpstudio.ui.syntax.automata.view import AutomataView
from nlpstudio.ui.syntax.parsing.view import ParsingView
from nlpstudio.ui.syntax.tagging.view import TaggingView
from nlpstudio.ui.widgets.basics import column
from nlpstudio.ui.widgets.fields import Fields
from nlpstudio.ui.widgets.lazy_tabs import LazyTabs
from nlpstudio.ui.widgets.page import Page
from nlpstudio.ui.workspace import Workspace

_VIEWS: dict[str, Callable[[Page], Any]] = {
    "Automata": AutomataView,
    "Tagging": TaggingView,
    "Parsing": ParsingView,
}


class SyntaxPage(Page):
    controls_ems = 21  # for the editors

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.views, self._panels = LazyTabs("Topics of syntax", list(_VIEWS), self._make_view), QWidget()
        self._column = column()  # not a stack, which would be as tall as its tallest page
        self._panels.setLayout(self._column)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        policy.setVerticalStretch(1)
        self._panels.setSizePolicy(policy)
        self.lay_out([self._panels], [self.views])
        self.views.visited.connect(self._follow)
        self.views.visit(self.views.titles[0])

    @property
    def awaiting_inputs(self) -> bool:
        """Nothing here follows the corpus."""
        return False

    def fields(self) -> Fields:
        return {"view": self.views}

    def _make_view(self, title: str) -> Any:
        view = _VIEWS[title](self)
        self._column.addWidget(view.controls)
        view.controls.hide()
        for signal in (view.explained, view.titled):
            signal.connect(lambda _: self._follow(view))
        return view

    def _follow(self, view: Any) -> None:
        if self.views.titles[self.views.currentIndex()] in (t for t, made in self.views.made.items() if made is view):
            for each in self.views.made.values():
                each.controls.setVisible(each is view)
            self.picture, self.table = view.picture, view.table
            self.title.setText(view.title)
            self.working.set_working(view.working)
            self.setFocusProxy(view)
