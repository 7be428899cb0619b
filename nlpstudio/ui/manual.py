"""Opening the manual. This is there before the engine is imported, and builds the viewer when that is first wanted."""

from functools import partial
from typing import TYPE_CHECKING

from nlpstudio.core.progress import Progress
from nlpstudio.ui.appearance import Appearance
from nlpstudio.ui.frame import Frame
from nlpstudio.ui.runner import Task

if TYPE_CHECKING:
    from nlpstudio.core.manual import Page
    from nlpstudio.ui.manual_viewer import Viewer

TAB_PAGES = {
    "corpus": "corpus.md",
    "lm": "language-models.md",
    "spelling": "spelling.md",
    "alignment": "alignment.md",
    "embeddings": "embeddings.md",
    "sentiment": "sentiment.md",
    "syntax": "syntax.md",
}


class ManualOpener:
    """All that the main window knows of the manual."""

    def __init__(self, frame: Frame, appearance: Appearance) -> None:
        self._frame = frame
        self._appearance = appearance
        self._reading = Task(frame.runner)  # on a worker, or the window would stall
        self._reading.failed.connect(frame.banner.show_message)
        self.viewer: Viewer | None = None

    def open(self, name: str | None = None) -> None:
        """Show the page with this file name, or else the page that was last on show."""
        if self.viewer:
            self.viewer.open(name)
        else:
            self._reading.start(_read, partial(self._build, name))

    def open_at_tab(self) -> None:
        """Show the page about the current tab."""
        self.open(TAB_PAGES[self._frame.tabs.key])

    def _build(self, name: str | None, contents: dict[str, dict[str, "Page"]]) -> None:
        from nlpstudio.ui.manual_viewer import Viewer

        self.viewer = Viewer(contents, self._appearance)
        self._frame.runner.closed.connect(self.viewer.close)
        self._frame.destroyed.connect(self.viewer.deleteLater)
        self.viewer.open(name)


def _read(_: Progress) -> dict[str, dict[str, "Page"]]:
    import nlpstudio.ui.manual_viewer  # noqa: F401
    from nlpstudio.core.manual import read_contents

    return read_contents()
