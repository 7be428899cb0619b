"""Pasting and typing in a 100,000-word document. It needs a display."""

import time
from functools import partial
from itertools import cycle, islice

import numpy as np
from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit

from benchmarks.common import Inputs, report
from benchmarks.driving import perform
from nlpstudio.core.corpus.sample import read_sample
from nlpstudio.ui import app

_WORDS, _KEYS = 100_000, 400
_PAUSES = (30, 70, 65, 120, 62)  # milliseconds: some keys land in the middle of a check


class _Paints(QObject):
    count = 0

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        self.count += event.type() == QEvent.Type.Paint
        return False


def run(inputs: Inputs) -> None:
    application, window = app.start()
    perform(window, partial(window.visit, "spelling"))
    editor = window.pages["spelling"].editor
    text = " ".join("\n\n".join(each.utf8.decode() for each in read_sample().documents[-30:]).split(" ")[:_WORDS])
    plain = QPlainTextEdit()
    plain.show()
    qt_alone = perform(window, partial(plain.insertPlainText, text)).longest_stall
    plain.close()
    pasted = perform(window, partial(editor.insertPlainText, text))
    stalls = f"stall {1000 * pasted.longest_stall:.0f} ms, Qt alone {1000 * qt_alone:.0f} ms"
    report(f"Paste {_WORDS:,} words", f"checked in {pasted.seconds:.2f} s; {stalls}", "100 ms beyond Qt's")
    perform(window, partial(editor.point_after, len(text) // 2))
    editor.viewport().installEventFilter(paints := _Paints())
    delays = []
    for key, pause in islice(zip(cycle("we recieve there leters then "), cycle(_PAUSES)), _KEYS):
        due = time.perf_counter() + pause / 1000  # a key that comes during other work waits for it
        while time.perf_counter() < due:
            application.processEvents()
            time.sleep(0.0005)
        paints.count = 0
        QTest.keyClicks(editor, key)
        while not paints.count:
            application.processEvents()
        delays.append(time.perf_counter() - due)
    median, worst = np.percentile(delays, [50, 99]) * 1000
    report("A key to its paint", f"median {median:.1f} ms, p99 {worst:.1f} ms", "16 ms")
    window.close()
    window.runner.join()
