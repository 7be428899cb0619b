"""Keeping every title of a row of views in sight."""

import math

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QTabWidget

from nlpstudio.ui.theme import em

_USUAL_EMS = 2  # the most room that the theme leaves round a title
_LEAST_PADDING = 5  # pixels on each side
_SMALLEST_TYPE = 0.75  # of the usual size; below it, the row scrolls
_TYPE_STEP = 0.05  # so that few widths need a new style sheet
_MARK = "/* fitted */"  # between the theme's rules and these


class TitleFitter(QObject):
    """In a narrow window or in large type, it moves the titles closer, and then makes them smaller."""

    def __init__(self, tabs: QTabWidget) -> None:
        super().__init__(tabs)
        tabs.installEventFilter(self)

    def eventFilter(self, tabs: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange) and isinstance(tabs, QTabWidget):
            style_titles(tabs, tabs.tabBar().styleSheet().partition(_MARK)[0])
        return False


def style_titles(tabs: QTabWidget, theme_sheet: str) -> None:
    """Give the row the theme's style sheet, and after it the rules that make the titles fit."""
    sheet = theme_sheet + _MARK + _rules_for(tabs)
    if sheet != tabs.tabBar().styleSheet():
        tabs.tabBar().setStyleSheet(sheet)


def _rules_for(tabs: QTabWidget) -> str:
    count = tabs.count()
    letters = sum(tabs.fontMetrics().horizontalAdvance(tabs.tabText(place)) + 1 for place in range(count))
    spare = (tabs.width() - letters) // count  # for each title
    if spare >= em(tabs, _USUAL_EMS):
        return ""
    padding = max(spare // 2, _LEAST_PADDING)
    rule = f"#views QTabBar::tab {{ padding-left: {padding}px; padding-right: {padding}px; margin-right: 0; }}"
    scale = (tabs.width() - 2 * padding * count) / letters
    if scale >= 1:
        return rule
    scale = max(math.floor(scale / _TYPE_STEP) * _TYPE_STEP, _SMALLEST_TYPE)
    return f"{rule} #views QTabBar, #views QTabBar::tab {{ font-size: {math.floor(scale * em(tabs))}px; }}"
