import pytest

from nlpstudio.core.text.readers import ReadOptions, read_content


@pytest.fixture
def read():
    def read(name, content, **options):
        return read_content(name, content.encode() if isinstance(content, str) else content, ReadOptions(**options))

    return read


@pytest.fixture
def text_of(read):
    def text_of(name, content, **options):
        [document] = read(name, content, **options)
        return document.utf8.decode()

    return text_of
