"""A few of an item's contexts, for the Working pane."""

import numpy as np

from nlpstudio.core.corpus.concordance import Context
from nlpstudio.core.corpus.search import Hits, find_item
from nlpstudio.core.progress import Progress
from nlpstudio.ui.corpus.views.view import Lookup
from nlpstudio.ui.widgets.working import Heading, Quote, Working
from nlpstudio.ui.wording import shortened

_QUOTES = 4


def quotes(lookup: Lookup, progress: Progress) -> Working:
    hits = find_item(lookup.corpus, lookup.level, lookup.words, progress)
    spread = np.unique(np.linspace(0, len(hits) - 1, min(_QUOTES, len(hits))).astype(int)).tolist()
    return [Heading("In context"), *(quote(hits, hit, 32) for hit in spread), f"Double-click it for all {len(hits):,}."]


def quote(hits: Hits, hit: int, letters: int) -> Quote:
    """With whole words to about so many letters on either side."""
    before, after = Context(hits, "left").item(hit), Context(hits, "right").item(hit)
    if len(before) > letters:
        before = before[-letters:].split(" ", 1)[-1]
    if len(after) > letters:
        after = after[:letters].rsplit(" ", 1)[0]
    return Quote(before, shortened(Context(hits, "hit").item(hit), 120), after)
