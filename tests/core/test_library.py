import pytest

from nlpstudio.core.corpus.library import LIBRARY, read_package
from nlpstudio.core.errors import StudioError
from nlpstudio.core.progress import Cancelled
from tests.index_server import PACKAGES, zipped

SHELF = {package.key: package for package in LIBRARY}


def cached(home):
    return [path.name for path in home.rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    ("key", "documents"),
    [
        ("brown", [("The jury said", {"label": "news"})]),
        ("gutenberg", [("Café songs", {"author": "blake"})]),
        ("reuters", [("Grain <G> rose", {"split": "test", "label": "grain", "topic": ("grain", "wheat")})]),
        ("movie_reviews", [("dull", {"label": "neg"}), ("fine", {"label": "pos"})]),
        (
            "sentence_polarity",
            [("bad . very", {"label": "neg"}), ("worse", {"label": "neg"}), ("good", {"label": "pos"})],
        ),
        ("pros_cons", [("Big & slow", {"label": "Cons"}), ("Light", {"label": "Pros"})]),
        ("masc_tagged", [("Hello there", {"mode": "spoken", "label": "phone"})]),
        ("treebank", [("Dogs bark", {})]),
    ],
)
def test_each_package_is_downloaded_once_and_read(index_server, key, documents):
    for _ in range(2):
        reading = read_package(SHELF[key])
        assert [(each.utf8.decode().strip(" .\n"), each.metadata) for each in reading.documents] == documents
    assert index_server.requests == ["/index.xml", f"/{key}.zip"]


@pytest.mark.parametrize("unzipped", [False, True])
def test_the_users_own_nltk_data_needs_no_network(index_server, write, unzipped):
    files = (
        {f"brown/{name}": text for name, text in PACKAGES["brown"].items()}
        if unzipped
        else {"brown.zip": zipped("brown")}
    )
    for name, content in files.items():
        write(f"nltk_data/corpora/{name}", content)
    assert [tag.lower() for tag in read_package(SHELF["brown"]).documents[0].annotation.tags] == [
        "at",
        "nn",
        "vbd",
        ".",
    ]
    assert index_server.requests == []


@pytest.mark.parametrize(
    ("path", "content", "cause"),
    [
        ("/brown.zip", b"PK cut short", "checksum is wrong"),
        ("/brown.zip", b"x" * 100_000, "larger than it should be"),
        ("/brown.zip", None, "404"),
        ("/index.xml", b"<html>Sign in<br></html>", "sign-in page"),
        ("/index.xml", b"<nltk_data/>", "not an index that lists brown"),
    ],
    ids=range(5),
)
def test_a_bad_download_is_explained_and_not_kept(index_server, home, path, content, cause):
    del index_server.files[path]
    index_server.files |= {path: content} if content else {}
    with pytest.raises(StudioError, match=cause):
        read_package(SHELF["brown"])
    assert cached(home) == []


def test_offline(index_server):
    index_server.stop()
    with pytest.raises(StudioError, match="Check that you are online"):
        read_package(SHELF["brown"])


def test_a_cancelled_download_leaves_nothing(index_server, home):
    def cancel(share, activity):
        if activity.startswith("Downloading"):
            raise Cancelled

    with pytest.raises(Cancelled):
        read_package(SHELF["brown"], cancel)
    assert cached(home) == []


def test_a_damaged_copy_is_named(index_server, write):
    write("nltk_data/corpora/brown.zip", b"not a zip")
    with pytest.raises(StudioError, match=r"brown\.zip.*damaged"):
        read_package(SHELF["brown"])
