"""Saving word vectors. `reading` reads the same formats."""

import gzip
import zipfile
from collections.abc import Callable, Iterator
from typing import BinaryIO, cast

from nlpstudio.core.embeddings.vectors import WordVectors
from nlpstudio.core.parallel import in_parallel
from nlpstudio.core.progress import Progress, silent, slices
from nlpstudio.core.text.number_writing import format_rows

VectorWriter = Callable[[WordVectors, BinaryIO, Progress], None]
_NUMBERS_A_SLICE = 50_000


def write_word2vec_text(vectors: WordVectors, stream: BinaryIO, progress: Progress = silent) -> None:
    """A line with the numbers of words and dimensions, then a line a word, in UTF-8. fastText's .vec is the same."""
    stream.write(b"%d %d\n" % vectors.matrix.shape)
    write_glove(vectors, stream, progress)


def write_glove(vectors: WordVectors, stream: BinaryIO, progress: Progress = silent) -> None:
    """A line a word, with no heading."""

    def lines(rows: slice) -> bytes:
        entries = zip(vectors.vocabulary.words[rows], format_rows(vectors.matrix[rows], " "), strict=True)
        return b"".join(b"%s %s\n" % (word.encode(), numbers) for word, numbers in entries)

    for text in in_parallel(lines, _slices(vectors, progress)):
        stream.write(text)


def write_word2vec_binary(vectors: WordVectors, stream: BinaryIO, progress: Progress = silent) -> None:
    """A space ends a word here, so those within a word become underscores."""
    stream.write(b"%d %d\n" % vectors.matrix.shape)
    for rows in _slices(vectors, progress):
        entries = zip(vectors.vocabulary.words[rows], vectors.matrix[rows].astype("<f4"), strict=True)
        stream.write(b"".join(b"%s %s\n" % (word.replace(" ", "_").encode(), row.tobytes()) for word, row in entries))


def write_projector(vectors: WordVectors, stream: BinaryIO, progress: Progress = silent) -> None:
    """A zip of the two files that TensorFlow's projector loads. It wants no heading over a single column."""
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("vectors.tsv", "w", force_zip64=vectors.matrix.size > 10**8) as member:
            for rows in _slices(vectors, progress):
                member.write(b"".join(line + b"\n" for line in format_rows(vectors.matrix[rows], "\t")))
        labels = ("_".join(word.split()) or "_" for word in vectors.vocabulary.words)  # it skips blank lines
        archive.writestr("metadata.tsv", "".join(f"{label}\n" for label in labels))


def write_gzipped(write: VectorWriter, vectors: WordVectors, stream: BinaryIO, progress: Progress = silent) -> None:
    with gzip.GzipFile("", "wb", 3, stream) as packed:
        write(vectors, cast(BinaryIO, packed), progress)


def _slices(vectors: WordVectors, progress: Progress) -> Iterator[slice]:
    size = _NUMBERS_A_SLICE // vectors.dimensions + 1
    return (slice(*bounds) for bounds in slices(len(vectors.matrix), size, progress, "Saving vectors"))
