"""Changing what a window shows over several turns of the event loop, so that none of them is long."""

from collections.abc import Iterator

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget


class Turns(QObject):
    """Each `yield` of the work ends a turn. The window is not painted until the last, so no half-made page is seen."""

    ended = Signal()

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._widget = widget
        self._work: Iterator[None] = iter(())
        self._timer = QTimer(self, singleShot=True, interval=1)
        self._timer.timeout.connect(self._take_turn)

    @property
    def busy(self) -> bool:
        """Whether some work is left."""
        return self._timer.isActive()

    def start(self, work: Iterator[None]) -> None:
        """Take the first turn now. Earlier work is given up."""
        self._widget.window().installEventFilter(self)  # with `setUpdatesEnabled`, Qt may never paint it again
        self._work = work
        self._take_turn()

    def finish(self) -> None:
        """Do the rest at once."""
        while self.busy:
            self._take_turn()

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.UpdateRequest

    def _take_turn(self) -> None:
        self._timer.start()
        try:
            next(self._work)
        except StopIteration:
            self._timer.stop()
            window = self._widget.window()
            window.removeEventFilter(self)
            QCoreApplication.postEvent(window, QEvent(QEvent.Type.UpdateRequest))
            self.ended.emit()
