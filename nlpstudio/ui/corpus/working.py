"""The working behind the Corpus tab's numbers."""

import numpy as np

from nlpstudio.ui.corpus.jobs import Overview
from nlpstudio.ui.widgets.formula import Formula
from nlpstudio.ui.widgets.working import Heading, Working
from nlpstudio.ui.wording import counted, quoted


def explain_word(overview: Overview, word: int) -> Working:
    corpus, fit = overview.corpus, overview.fit
    text, count, rank = corpus.vocabulary.words[word], int(corpus.counts[word]), word + 1
    expected = float(fit.expected(np.array(rank)))
    return [
        Heading(f"{quoted(text)}, rank {rank:,}"),
        f"It occurs {counted(count, 'time')}, so its share of the corpus is",
        Formula(
            r"P(#w) = \frac{f}{N} = \frac{#f}{#N} = #result", w=text, f=count, N=corpus.size, result=count / corpus.size
        ),
        Heading("What Zipf's law expects"),
        Formula(
            r"f ≈ \frac{k}{r^s} = \frac{#k}{#r^#s} = #result", k=fit.scale, r=rank, s=fit.exponent, result=expected
        ),
        f"The real count is {count / expected:.2f} times that.",
        "When s is near 1, count times rank is about the same for every word:",
        Formula("f × r = #f × #r = #result", f=count, r=rank, result=count * rank),
    ]


def explain_figure(overview: Overview, figure: str) -> Working:
    corpus, fit, options = overview.corpus, overview.fit, overview.corpus.options
    tokens, types, sentences = corpus.size, len(corpus.vocabulary), len(corpus.sentences)
    if figure == "tokens":
        rule = "Punctuation marks count too." if options.punctuation else "Punctuation is left out."
        found = len(corpus.tokens.form_ids)
        return [
            Heading("Tokens"),
            f"Every occurrence of a word is one token. {'White space divides them.' if options.tokenized else rule}",
            Formula("N = found − left out = #found − #out = #result", found=found, out=found - tokens, result=tokens),
        ]
    if figure == "types":
        return [
            Heading("Types"),
            "Each distinct word is one type, however often it occurs. Types per token:",
            Formula(r"\frac{V}{N} = \frac{#V}{#N} = #result", V=types, N=tokens, result=types / tokens),
            Heading("Sparse data"),
            "The share of types that occur only once:",
            Formula(
                r"\frac{N_1}{V} = \frac{#once}{#V} = #result",
                once=overview.seen_once,
                V=types,
                result=overview.seen_once / types,
            ),
            "More text does not cure this: it keeps bringing new rare words.",
        ]
    if figure == "sentences":
        prose = "A sentence ends at a blank line, or at . ! ? unless that belongs to an abbreviation or a quotation."
        return [
            Heading("Sentences"),
            f"{'Each line is a sentence.' if options.tokenized else prose} The mean length in tokens:",
            Formula(r"\frac{N}{S} = \frac{#N}{#S} = #result", N=tokens, S=sentences, result=tokens / sentences),
        ]
    return [
        Heading("Zipf's law"),
        "A word's count f falls as a power of its rank r, which is a straight line on log-log axes.",
        Formula(r"f(r) = \frac{k}{r^s} = \frac{#k}{r^#s}", k=fit.scale, s=fit.exponent),
        Heading("The fit"),
        "The exponent is the one that makes the observed counts most likely.",
        Formula(r"P(r) = \frac{r^{−s}}{Σ_j j^{−s}}"),
        Formula("s = argmax Σ_r f(r) log P(r) = #result", result=fit.exponent),
        Formula(
            r"k = \frac{N}{Σ_j j^{−s}} = \frac{#N}{#H} = #result", N=tokens, H=tokens / fit.scale, result=fit.scale
        ),
        "Click a word in the plot or the table to see how well the law predicts it.",
    ]
