"""Word vectors in files."""

from typing import BinaryIO

from nlpstudio.core.embeddings.vectors import WordVectors
from nlpstudio.core.progress import Progress, silent, slices


def write_word2vec_text(vectors: WordVectors, stream: BinaryIO, progress: Progress = silent) -> None:
    """A line with the numbers of words and dimensions, then a line a word, in UTF-8."""
    size, dimensions = vectors.matrix.shape
    line = "%s" + " %.6f" * dimensions + "\n"
    stream.write(f"{size} {dimensions}\n".encode())
    for first, last in slices(size, 200, progress, "Saving vectors"):
        rows = zip(vectors.vocabulary.words[first:last], vectors.matrix[first:last].tolist(), strict=True)
        stream.write("".join(line % (word, *row) for word, row in rows).encode())
