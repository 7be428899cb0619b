import pytest

from nlpstudio.core.spelling.context import ContextModel
from nlpstudio.core.spelling.general import general_english
from nlpstudio.core.spelling.lexicon import english
from nlpstudio.core.spelling.suggester import Suggester


@pytest.fixture(scope="session")
def suggester():
    return Suggester(english(), context=ContextModel(general_english()))
