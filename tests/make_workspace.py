"""Make the workspace that the tests keep for a version of the format: python -m tests.make_workspace

Once a version is released, its file is never made again.
"""

import os
import tempfile
from pathlib import Path

from benchmarks.driving import perform
from nlpstudio.core.lm.arpa import read_arpa
from nlpstudio.ui import app
from nlpstudio.ui.tabs import TABS
from tests.workspace_samples import ARPA, CORPUS_STATE, LM_STATE, TOY, TREES

VERSION_1 = Path(__file__).with_name("version-1.nlpstudio")


def main(folder):
    os.environ.update(NLPSTUDIO_HOME=str(folder / "home"), QT_QPA_PLATFORM="offscreen")
    texts = {"toy.txt": TOY, "tiny.arpa": ARPA, **{f"bank/{name}.mrg": text for name, text in TREES.items()}}
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    _, window = app.start([folder / "toy.txt"])
    perform(window)
    perform(window, lambda: window.keeper.open_paths([folder / "bank"]))
    states = {"corpus": CORPUS_STATE, "lm": {"imported": read_arpa(folder / "tiny.arpa"), **LM_STATE}}
    for tab in TABS:
        perform(window, lambda key=tab.key: window.visit(key, lambda page: page.restore(states.get(key, {}))))
        views = getattr(window.pages[tab.key], "views", None)
        for title in getattr(views, "titles", ()):  # so that the file names every field
            views.view(title)
    perform(window, lambda: window.visit("corpus"))
    perform(window, lambda: window.keeper.saver.save_to(VERSION_1))
    print(window.banner.message or f"{VERSION_1.name}: {VERSION_1.stat().st_size:,} bytes")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
