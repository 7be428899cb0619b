"""Getting ready in the background, so that the first use of a feature is about as quick as the second."""

from collections import deque
from functools import partial
from importlib import import_module
from multiprocessing.process import BaseProcess

from PySide6.QtCore import QObject, QTimer

from nlpstudio.core.progress import Progress
from nlpstudio.ui.frame import Frame
from nlpstudio.ui.runner import Task

_MILLISECONDS = 500  # between looks for a moment when no job runs

# What is slow to load: functions that keep the table that they return, and modules that are imported when needed.
SLOW_PARTS = (
    "nlpstudio.core.spelling.lexicon:indexed_english",
    "nlpstudio.core.spelling.general:general_english",
    "nlpstudio.core.sentiment.builtin:builtin_model",
    "nlpstudio.core.text.languages:language_identifier",
    "nlpstudio.ui.exercises.panel",
    "nlpstudio.core.exercises.pdf:typst_fonts",
    "nlpstudio.ui.manual_viewer",
    "matplotlib.backends.backend_pdf",
    "chardet",
    "simplemma",
    "wordfreq",
    "xlsxwriter",
)


class Preparation(QObject):
    """Once the window has a workspace, this has the kernels compiled, and loads the slow parts one by one."""

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.compiler: BaseProcess | None = None  # if some kernel was missing from the cache
        self._runner = frame.runner
        self._task = Task(frame.runner)
        self._waiting = deque(SLOW_PARTS)
        self._timer = QTimer(self, interval=_MILLISECONDS)
        self._timer.timeout.connect(self._load_next)
        frame.runner.closed.connect(self._stop)
        frame.when_ready(lambda: self._task.start(_compile_missing_kernels, self._begin_loading))

    @property
    def is_done(self) -> bool:
        """Whether all is loaded, and the compiler has ended."""
        is_compiling = self.compiler is not None and self.compiler.is_alive()
        return not self._waiting and not self._task.busy and not is_compiling

    def _begin_loading(self, compiler: BaseProcess | None) -> None:
        self.compiler = compiler
        self._timer.start()

    def _load_next(self) -> None:
        if not self._waiting:
            self._timer.stop()
        elif self._runner.idle:
            self._task.start(partial(_load, self._waiting.popleft()), lambda _: None)

    def _stop(self) -> None:
        self._timer.stop()
        if self.compiler:
            self.compiler.terminate()


def _compile_missing_kernels(_: Progress) -> BaseProcess | None:
    from nlpstudio.core.compiler_process import start_compiler
    from nlpstudio.core.kernel_list import is_cache_incomplete

    return start_compiler() if is_cache_incomplete() else None


def _load(name: str, _: Progress) -> None:
    module_name, _colon, function_name = name.partition(":")
    module = import_module(module_name)
    if function_name:
        getattr(module, function_name)()
