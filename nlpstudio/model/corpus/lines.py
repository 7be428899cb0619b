"""Hits as the rows of a table, for every view that shows them."""

import unicodedata
from collections import Counter
from collections.abc import Collection

from nlpstudio.core.corpus.concordance import Context, documents_of, locate
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.corpus.search import Hits
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import shortened
from nlpstudio.core.working import Formula, Heading, Working
from nlpstudio.model.quoting import quote

_FIELDS_NAMED = 6
_LINES_SAMPLED = 8


def line_columns(hits: Hits, shown_fields: Collection[str] = ()) -> list[Column]:
    """The match between its contexts, then the document and its metadata, most of which is only saved."""
    source = hits.corpus.source
    documents = documents_of(hits)
    has_several = len(hits.corpus.documents) > 1
    before, after = ("Before", "After") if is_right_to_left(hits) else ("Left", "Right")
    return [
        Column(before, Context(hits, "left"), look="leading"),
        Column("Match", Context(hits, "hit"), look="key"),
        Column(after, Context(hits, "right"), look="wide"),
        Column("Document", Phrases(source.document_names, (documents,)), look="" if has_several else "saved"),
        *(
            Column(name, field.column(documents), look="" if name in shown_fields else "saved")
            for name, field in source.shown_fields.items()
        ),
    ]


def is_right_to_left(hits: Hits) -> bool:
    """Whether most letters round the first few hits are of a script such as Hebrew or Arabic."""
    rows = range(min(len(hits), _LINES_SAMPLED))
    text = "".join(Context(hits, side).item(row)[:200] for row in rows for side in ("left", "hit", "right"))
    directions = Counter(map(unicodedata.bidirectional, text))
    return directions["R"] + directions["AL"] > directions["L"]


def describe_line(hits: Hits, hit: int) -> Working:
    """Its document and a longer context."""
    source = hits.corpus.source
    document, _, _ = locate(hits, hit)
    return [
        Heading(shortened(source.document_names.words[document], 60)),
        *(f"{name}: {shortened(value, 60)}" for name, value in list(source.metadata(document).items())[:_FIELDS_NAMED]),
        quote(hits, hit, 110),
        "Double-click the line, or press Enter, to read it in its document.",
    ]


def explain_rate(count: int, size: int, name: str = "rate") -> Formula:
    """Hits per million tokens."""
    template = name + r" = \frac{f}{N} × 10^6 = \frac{#f}{#N} × 10^6 = #result"
    return Formula(template, f=count, N=size, result=1e6 * count / max(size, 1))
