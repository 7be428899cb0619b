import gc
import hashlib
import os
import sys
from collections import defaultdict

import pytest
from hypothesis import settings

from nlpstudio.core import downloads
from nlpstudio.core.transformer.folders import FAMILIES, FILES
from nlpstudio.core.transformer.library import add_model_folder
from nlpstudio.core.working import Formula
from tests.calculator import mistake_in
from tests.index_server import IndexServer
from tests.tiny_models import write_tiny_model

MOST_CHECKED = 5  # formulas of one kind, in one test
if sys.platform != "win32":  # Windows always has a desktop, and its offscreen platform finds no fonts
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["QT_STYLE_OVERRIDE"] = "Fusion"  # as in the application; Windows and macOS would take their own

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What the tests import lasts to the end, so the garbage collector need not visit it again and again."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.fixture(autouse=True, scope="module")
def lasting_objects_frozen():
    """The same goes for what a file's tests leave, such as compiled kernels and loaded tables."""
    yield
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The user's data folder, new for each test."""
    monkeypatch.setenv("NLPSTUDIO_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def formulas_hold(monkeypatch):
    """The printed arithmetic of each formula that any test brings about must give its printed result."""
    made = defaultdict(list)
    make = Formula.__init__

    def record(formula, template, /, **values):
        make(formula, template, **values)
        if len(made[template]) < MOST_CHECKED:
            made[template].append(formula)

    monkeypatch.setattr(Formula, "__init__", record)
    yield
    mistakes = [mistake_in(formula) for formulas in list(made.values()) for formula in formulas]
    assert list(filter(None, mistakes)) == []


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def index_server(monkeypatch, tmp_path):
    """Downloads go to a server of our own, and the only nltk_data folders are the cache and tmp_path's."""
    server = IndexServer()
    monkeypatch.setenv("NLPSTUDIO_INDEX_URL", f"{server.url}/index.xml")
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "nltk_data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    everywhere = downloads._data_folders
    monkeypatch.setattr(downloads, "_data_folders", lambda: everywhere()[:2])
    yield server
    server.stop()


@pytest.fixture
def hub(index_server, tmp_path, monkeypatch):
    """The loopback server, with a tiny model under the name of one in the library."""
    write_tiny_model(tmp_path / "served", "gpt2")
    for name in FILES:
        content = (tmp_path / "served" / name).read_bytes()
        path = f"/distilbert/distilgpt2/resolve/main/{name}"
        in_git = hashlib.sha1(b"blob %d\0" % len(content) + content)
        index_server.files[path] = content
        index_server.tags[path] = (hashlib.sha256(content) if name == "model.safetensors" else in_git).hexdigest()
    monkeypatch.setenv("HF_ENDPOINT", index_server.url)
    return index_server


@pytest.fixture(scope="session")
def tiny_folders(tmp_path_factory):
    folders = {family: tmp_path_factory.mktemp("models") / f"tiny-{family}" for family in FAMILIES}
    for family, folder in folders.items():
        write_tiny_model(folder, family)
    return list(folders.values())


@pytest.fixture
def transformers(home, tiny_folders):
    """Installs tiny-gpt2 and tiny-roberta."""
    return [add_model_folder(folder) for folder in tiny_folders]
