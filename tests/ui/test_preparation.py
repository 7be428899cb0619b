import sys

import numba
import psutil
import pytest

from nlpstudio.core import kernel_list
from nlpstudio.core.text.languages import language_identifier
from nlpstudio.ui.preparation import SLOW_PARTS, Preparation

PATIENCE = 120_000  # milliseconds


@pytest.fixture
def listed(write, monkeypatch, tmp_path):
    """The window's process sees a list of one kernel, which is in no cache. The compiler's sees the real one."""
    write("adding.py", "from nlpstudio.core.kernels import kernel\n\n@kernel\ndef add_one(n):\n    return n + 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(kernel_list, "KERNEL_LIST", write("kernels.jsonl", '["adding:add_one", "int64"]\n'))
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "window"))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "compiler"))
    yield
    del sys.modules["adding"]


def test_with_a_full_cache_it_loads_the_slow_parts_and_starts_no_process(user, corpus_page, listed, qtbot):
    kernel_list.compile_missing(lambda: True)
    language_identifier.cache_clear()
    preparation = Preparation(user.window.frame)
    qtbot.waitUntil(lambda: preparation.is_done, timeout=PATIENCE)
    assert preparation.compiler is None
    assert language_identifier.cache_info().currsize == 1
    assert {name.partition(":")[0] for name in SLOW_PARTS} <= sys.modules.keys()


def test_the_compiler_has_the_lowest_priority_and_ends_with_the_window(user, corpus_page, listed, qtbot):
    preparation = Preparation(user.window.frame)
    qtbot.waitUntil(lambda: preparation.compiler is not None, timeout=PATIENCE)
    process = psutil.Process(preparation.compiler.pid)
    lowest = psutil.IDLE_PRIORITY_CLASS if psutil.WINDOWS else 19
    qtbot.waitUntil(lambda: process.nice() == lowest, timeout=PATIENCE)
    user.quit()
    preparation.compiler.join(PATIENCE / 1000)
    assert preparation.compiler.exitcode not in (None, 0)  # it was stopped, and did not run to its end
