"""One use of every feature, through the Python interface, on any English text.

The timings go through these, and so does `scripts/list_kernels.py`. They are in the order of a course.
"""

import random
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

import nlpstudio as nlp
from benchmarks.common import Inputs, report, texts_by_size
from nlpstudio.core.lessons.library import load_library
from nlpstudio.core.lm.recipes import METHODS
from nlpstudio.core.spelling.suggester import CORRECTORS
from nlpstudio.model.exercises.catalogue import TOPICS
from nlpstudio.model.exercises.homework import Homework, write_homework
from nlpstudio.model.tabs import TAB_KEYS

Use = tuple[str, Callable[[], object]]

_SHOWN = 8
_GERMAN = "Wir fahren am 4. August ans Meer, und das ist z. B. unser zweiter Urlaub in diesem schönen Jahr.\n"
_DRAFT = "Their is a *speling* mistake in in this sentense, and a other one comes rigth after it.\n"
_AFFIXES = "SET UTF-8\nCOMPOUNDFLAG C\nSFX S Y 1\nSFX S 0 s .\nREP 1\nREP f ph\n"
_MODELS = [
    ("skipgram", "negative"),
    ("cbow", "negative"),
    ("glove", "negative"),
    ("skipgram", "hierarchical"),
    ("cbow", "hierarchical"),
]


def run(inputs: Inputs) -> None:
    """The slowest uses on the sample, and on the further large text."""
    texts = [texts_by_size(inputs)["sample"], *filter(None, [inputs.large])]
    short = _written(inputs.scratch / "short.txt", texts[0].read_text(encoding="utf-8")[:30_000])
    _seconds(short)  # compiles the kernels
    for text in (short, *texts):
        seconds = _seconds(text)
        report(f"{text.name}: all {len(seconds)} uses", f"{sum(seconds.values()):.1f} s")
        for name in sorted(seconds, key=seconds.__getitem__, reverse=True)[:_SHOWN]:
            report(f"{text.name}: {name}", f"{seconds[name]:.2f} s")


def _seconds(text: Path) -> dict[str, float]:
    seconds = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, use in uses(text, Path(folder)):
            began = time.perf_counter()
            use()
            seconds[name] = time.perf_counter() - began
    return seconds


def uses(text: Path, folder: Path) -> Iterator[Use]:
    """Do each before asking for the next, which may build on it. The folder is empty, for the files that they write."""
    opened = cache(partial(nlp.corpus, text))
    yield "Open a text", lambda: opened().overview()
    corpus = opened()
    yield from _language_models(corpus, folder)
    yield from _spelling(corpus, folder)
    yield from _alignment(corpus)
    yield from _corpus(corpus, folder)
    yield from _embeddings(corpus, folder)
    yield from _sentiment(corpus)
    yield from _syntax()
    yield from _files(folder)
    yield "Read the lessons", partial(load_library, TAB_KEYS)
    yield "Write homework", partial(write_homework, Homework("Week 1", list(TOPICS), ["Ada"], "1"), folder / "homework")
    yield from _other_dimensions(corpus)


def _views(title: str, topic: Any, names: str) -> Iterator[Use]:
    for name in names.split():
        yield f"{title}: {name.replace('_', ' ')}", getattr(topic, name)


def _language_models(corpus: Any, folder: Path) -> Iterator[Use]:
    train = partial(nlp.language_model, corpus, test_share=10)
    for method in METHODS:
        yield f"Language model: {method}", train(method=method).scores
    model = train()
    yield from _views("Language model", model, "next_word sentence grid smoothing entropy generate rank word_classes")
    yield from _views("Language model", model, "compare byte_pairs attention")
    yield "Language model: a mixture", train(mix_with="add-one").scores
    yield "Language model: characters", train(unit="characters").scores
    yield "Language model: pieces", train(unit="pieces").scores
    yield "Language model: bits per character", partial(model.bits_per_character, tokens=10_000)
    yield "Language model: save ARPA", partial(model.save_arpa, arpa := folder / "model.arpa")
    yield "Language model: read ARPA", lambda: nlp.language_model(corpus, imported=arpa, test_share=10).scores()


def _spelling(corpus: Any, folder: Path) -> Iterator[Use]:
    for corrector in CORRECTORS:
        yield f"Spelling: {corrector}", partial(nlp.spelling(corrector=corrector).check, _DRAFT)
    for markup in ("markdown", "latex", "html"):
        yield f"Spelling: {markup}", partial(nlp.spelling(markup=markup).check, _DRAFT)
    yield "Spelling: British", partial(nlp.spelling(dictionary="british").check, _DRAFT)
    yield from _views("Spelling", nlp.spelling(corpus), "rules")
    yield "Spelling: evaluate", partial(nlp.spelling(corpus).evaluate, typos=50)
    errors = _written(folder / "errors.tsv", "teh\tthe\ncta\tcat\nhrose\thorse\n")
    yield "Spelling: retrain the channel", partial(nlp.spelling().retrained, errors)
    _written(folder / "en_XX.aff", _AFFIXES)
    words = _written(folder / "en_XX.dic", "3\nphoto/SC\nbook/SC\nmotto/S\n")
    yield "Spelling: a Hunspell dictionary", lambda: nlp.spelling(loaded_dictionary=words).check("fotos photoboosk")


def _alignment(corpus: Any) -> Iterator[Use]:
    yield from _views("Alignment", nlp.align(corpus=corpus), "result edits morphology")
    yield "Alignment: words", nlp.align("the cat sat down", "the dog sat", unit="words").result
    yield "Alignment: swaps", nlp.align("teh", "the", transpositions=True).result


def _corpus(corpus: Any, folder: Path) -> Iterator[Use]:
    for level in ("words", "characters", "trigrams"):
        yield f"Corpus: Zipf for {level}", partial(corpus.zipf, level=level)
    for topic in ("growth", "spectrum", "unseen"):
        yield f"Corpus: {topic}", partial(corpus.sparse_data, topic=topic)
    for query in ("of the", "*ing", '[tag="JJ"] [tag="NN"]', '[lemma="be"] []{0,3} "the"'):
        yield f"Search for {query}", partial(corpus.search, query)
    yield "Search near a word", partial(corpus.search, "the", near="of", position="R1", sort="L1")
    yield from _views("Corpus", corpus, "trends ngrams collocations documents abbreviations")
    yield "Corpus: profile", partial(corpus.profile, "people", min_count=1)
    yield "Corpus: risers and fallers", partial(corpus.trends, subject="changes", along="position in the text")
    other = nlp.corpus(text=_DRAFT * 9, language="en", previous=corpus, compare_with="previous")
    yield "Corpus: keywords", other.keywords
    yield "Save a table as XLSX", lambda: other.ngrams().save(folder / "table.xlsx")


def _embeddings(corpus: Any, folder: Path) -> Iterator[Use]:
    train = partial(nlp.embeddings, corpus, epochs=1, minimum=1)
    for model, objective in _MODELS:
        yield f"Embeddings: {model}, {objective}", (vectors := train(model=model, objective=objective)).neighbours
    yield from _views("Embeddings", vectors, "map similarities senses scores progress step_through")
    yield "Embeddings: analogies", partial(vectors.analogy, *vectors.words[:3])
    yield "Embeddings: did you mean", partial(vectors.show, "neighbours", word="thhe")
    yield "Embeddings: compare", partial(vectors.compare, train(model="cbow"))
    yield "Embeddings: neural models", partial(vectors.neural_models, train=True, tokens=10_000, epochs=1)
    for path in (folder / "vectors.vec", folder / "vectors.bin"):
        yield f"Embeddings: save {path.name}", partial(vectors.save, path)
        yield f"Embeddings: read {path.name}", partial(nlp.embeddings, file=path)


def _other_dimensions(corpus: Any) -> Iterator[Use]:
    """The training kernels have one version for the default sizes, and one for all others."""
    for model, objective in _MODELS:
        vectors = nlp.embeddings(corpus, epochs=1, minimum=1, model=model, objective=objective, dimensions=50)
        yield f"Embeddings: {model}, {objective}, in 50 dimensions", vectors.neighbours


def _sentiment(corpus: Any) -> Iterator[Use]:
    topic = nlp.sentiment(corpus)
    yield from _views("Sentiment", topic, "review hard_cases entries evaluate features agreement domains score keep")
    yield "Sentiment: score by the built-in model", partial(topic.score, method="built-in", unit="sentence")


def _syntax() -> Iterator[Use]:
    yield "Run an automaton", nlp.automaton().result
    yield from _views("Tagging", nlp.tagger(), "trellis forward transitions accuracy")
    tagged = "the/D dog/N runs/V\nthe/D cat/N sleeps/V"
    yield "Tagging: train", lambda: nlp.tagger(tagged, test=tagged).accuracy()
    yield from _views("Parsing", nlp.parser(), "chart trees normal_form")


def _files(folder: Path) -> Iterator[Use]:
    german = _written(folder / "german.txt", _GERMAN * 20)
    yield "Open a German text", lambda: nlp.corpus(german, stop_words=False).overview()
    yield "Search it by lemma", lambda: nlp.corpus(german).search('[lemma="sein"]')
    (legacy := folder / "legacy.txt").write_bytes(_GERMAN.encode("cp1252") * 20)
    yield "Open a text in a legacy encoding", partial(nlp.corpus, legacy)
    stars = random.Random(0).choices(range(1, 6), k=20)
    for path in (
        _written(folder / "page.html", f"<html><body><p>{_DRAFT}</p></body></html>"),
        _written(folder / "notes.md", f"# Notes\n\n{_DRAFT}"),
        _written(folder / "reviews.csv", "text,stars\n" + "".join(f'"{_DRAFT}",{each}\n' for each in stars)),
        _written(folder / "tagged.conllu", "1\tWe\twe\tPRON\tPRP\t_\t0\troot\t_\t_\n\n"),
        _written(folder / "trees.mrg", "(S (NP (PRP We)) (VP (VBD left)))\n"),
        folder / "table.xlsx",
    ):
        yield f"Open {path.name}", partial(nlp.corpus, path)


def _written(path: Path, text: str) -> Path:
    path.write_text(text, encoding="utf-8")
    return path
