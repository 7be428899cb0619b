"""The documents with their metadata, a page of one of them, and the files that were skipped."""

from dataclasses import asdict, dataclass
from typing import Any

from nlpstudio.core.corpus.annotations import tagging
from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.phrases import Phrases
from nlpstudio.core.corpus.portions import Portion
from nlpstudio.core.progress import Progress
from nlpstudio.core.tables import Column
from nlpstudio.core.wording import counted, number, shortened
from nlpstudio.core.working import Formula, Heading, Working
from nlpstudio.core.workspaces.checks import exactly, integer, record
from nlpstudio.model.corpus.lookup import CorpusResult
from nlpstudio.model.kinds import Kind

PAGE_BYTES = 16_000  # Qt lays out all the text that it is given, so a long document is read in pages
_MOST_FIELDS = 4


@dataclass(frozen=True)
class Passage:
    """A hit to read, as byte offsets into its document."""

    corpus: str  # "whole", or the name of another open corpus
    document: int
    is_tagged: bool  # the offsets are into its word/TAG version
    start: int
    end: int


class PassageKind(Kind):
    """A `Passage`, stored by the names of its fields."""

    def read(self, plain: Any) -> Passage:
        if isinstance(plain, Passage):
            return plain
        given = record(plain, ("corpus", "document", "is_tagged", "start", "end"))
        start = integer(given["start"])
        return Passage(
            exactly(given["corpus"], str),
            integer(given["document"]),
            exactly(given["is_tagged"], bool),
            start,
            integer(given["end"], start),
        )

    def write(self, value: Passage) -> dict[str, Any]:
        return asdict(value)


@dataclass(frozen=True, eq=False, repr=False)
class Documents(CorpusResult):
    """A row for each document."""

    corpus: Corpus

    def working_for(self, thing: int) -> Working:
        return _describe(self.corpus, self.corpus.documents.item(thing))


@dataclass(frozen=True, eq=False, repr=False)
class SkippedFiles(CorpusResult):
    """A row for each file that could not be read."""

    def working_for(self, thing: int) -> Working:
        name, reason = (column.values.item(thing) for column in self.columns)
        return [Heading(name), f"It {reason}."]


@dataclass(frozen=True, eq=False)
class DocumentPage:
    """As much of a document as the reader shows, in three parts, of which the second is a hit."""

    title: str
    before: str
    hit: str
    after: str
    earlier: int | None  # the offset of the page before, if there is one
    later: int | None
    row: int | None  # of its document, in the table
    working: Working


def list_documents(text: Portion, progress: Progress) -> Documents:
    """With their first few kinds of metadata."""
    corpus = text.corpus(progress)
    source = corpus.source
    fields = list(source.shown_fields.values())[:_MOST_FIELDS]
    columns = [
        Column("Document", Phrases(source.document_names, (corpus.documents,))),
        *(Column(field.name.capitalize(), field.column(corpus.documents)) for field in fields),
        Column("Tokens", corpus.document_sizes, number, bar=True),
    ]
    return Documents(corpus, columns=columns, working=_describe(corpus, corpus.documents.item(0)))


def list_skipped(text: Portion, progress: Progress) -> SkippedFiles:
    """With the reason for each."""
    skipped = text.source.skipped
    columns = [
        Column("File", Phrases.of([error.name for error in skipped])),
        Column("Why it was skipped", Phrases.of([error.reason for error in skipped]), look="wide"),
    ]
    return SkippedFiles(columns=columns, working=[Heading(f"{counted(len(skipped), 'file')} skipped")])


def page_of_row(text: Portion, row: int, offset: int | None, progress: Progress) -> DocumentPage:
    """The page that starts at `offset`, or else the first, of a listed document."""
    corpus = text.corpus(progress)
    document = corpus.documents.item(row if row < len(corpus.documents) else 0)
    return _page(corpus, corpus, corpus, document, (0, 0), offset or 0)


def page_of_passage(
    text: Portion, holder: Portion, passage: Passage, offset: int | None, progress: Progress
) -> DocumentPage:
    """The page that starts at `offset`, or else the one round the hit. `holder` is the corpus that the hit is in."""
    listed = text.corpus(progress)
    whole = holder.whole(progress)
    read = tagging(whole, progress).corpus if passage.is_tagged else whole
    document = min(passage.document, len(whole.documents) - 1)
    is_listed = listed.source is whole.source and listed.place_of(document) is not None
    first = read.tokens.document_offsets.item(document)
    hit = first + passage.start, first + passage.end
    start = hit[0] - PAGE_BYTES // 2 if offset is None else offset
    return _page(read, listed if is_listed else whole, listed, document, hit, start)


def _page(
    read: Corpus, counted_in: Corpus, listed: Corpus, document: int, hit: tuple[int, int], start: int
) -> DocumentPage:
    text = read.tokens.text
    first = read.tokens.document_offsets.item(document)
    last = read.tokens.document_offsets.item(document + 1) - 2
    start = max(min(start, last - 1), first)
    while start > first and text[start] & 0xC0 == 0x80:  # a character is not cut in two
        start -= 1
    end = min(start + PAGE_BYTES, last)
    hit_start, hit_end = (hit[0], min(hit[1], end)) if start <= hit[0] < end else (start, start)
    title = read.source.document_names.words[document]
    if last - first > PAGE_BYTES:
        title += f", {(start - first) / (last - first):.0%} to {(end - first) / (last - first):.0%}"
    return DocumentPage(
        title,
        before=text[start:hit_start].decode(errors="ignore"),
        hit=text[hit_start:hit_end].decode(errors="ignore"),
        after=text[hit_end:end].decode(errors="ignore"),
        earlier=max(start - PAGE_BYTES, first) if start > first else None,
        later=end if end < last else None,
        row=listed.place_of(document) if listed is counted_in else None,
        working=_describe(counted_in, document),
    )


def _describe(corpus: Corpus, document: int) -> Working:
    place = int(corpus.documents.searchsorted(document))
    first, last = corpus.document_sentences[place : place + 2].tolist()
    tokens = corpus.sentences.starts.item(last) - corpus.sentences.starts.item(first)
    return [
        Heading(shortened(corpus.source.document_names.words[document], 60)),
        *(f"{name}: {shortened(value, 200)}" for name, value in corpus.source.metadata(document).items()),
        f"{counted(tokens, 'token')} in {counted(last - first, 'sentence')}. Its share of the corpus:",
        Formula(r"\frac{#n}{#N} = #result%", n=tokens, N=corpus.size, result=100 * tokens / corpus.size),
    ]
