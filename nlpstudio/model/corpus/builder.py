"""Writing a query of CQP from choices in lists, and reading one back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from nlpstudio.core.corpus.corpus import Corpus
from nlpstudio.core.corpus.patterns import Condition, Pattern, QueryError, Repeat, Series, Token
from nlpstudio.core.files import resource
from nlpstudio.core.search.conditions import All, Either, Not, Test
from nlpstudio.core.search.cqp import cqp_string, is_cqp, parse_cqp
from nlpstudio.core.text.documents import UNTAGGED
from nlpstudio.core.text.languages import ENGLISH

ATTRIBUTES = {"word": "word", "lemma": "lemma", "tag": "tag", "": "any token"}
COMPARISONS = {
    "is": "is",
    "is not": "is not",
    "starts": "starts with",
    "ends": "ends with",
    "holds": "contains",
}
REPEATS = {
    "": "once",
    "?": "optional",
    "{0,3}": "0 to 3 times",
    "{1,3}": "1 to 3 times",
    "+": "once or more",
    "*": "any number of times",
}
LINKS = {"then": "then", "&": "and its", "|": "or its"}
_REPEAT_OF_BOUNDS = {(0, 1): "?", (0, 3): "{0,3}", (1, 3): "{1,3}", (1, None): "+", (0, None): "*"}
_COMPARISON_OF_OPEN_ENDS = {(False, False): "is", (False, True): "starts", (True, False): "ends", (True, True): "holds"}


@dataclass(frozen=True)
class Clause:
    """One row of the builder. Its `link` says whether it starts a token, or adds a condition to the one before."""

    link: str = "then"
    attribute: str = "word"
    comparison: str = "is"
    value: str = ""
    repeat: str = ""


def build_query(clauses: Sequence[Clause], ignore_case: bool) -> str:
    """A clause without a value sets no condition."""
    tokens: list[tuple[list[str], str]] = []  # each with its repeat
    for clause in clauses:
        if clause.link == "then" or not tokens:
            tokens.append(([], clause.repeat))
        pieces = tokens[-1][0]
        if clause.attribute and clause.value.strip():
            pieces += [clause.link] * bool(pieces) + [_condition(clause, ignore_case)]
    query = " ".join(f"[{' '.join(pieces)}]{repeat}" for pieces, repeat in tokens)
    return f"(?longest) {query}" if tokens and tokens[-1][1] else query  # or CQP would leave out a last optional token


def read_query(query: str, corpus: Corpus) -> tuple[list[Clause], bool] | None:
    """The arguments from which `build_query` would make this query, if there are any."""
    if not is_cqp(query):
        return _read_words(query.split(), corpus)
    try:
        parsed = parse_cqp(query)
    except QueryError:
        return None
    parts = parsed.pattern.parts if isinstance(parsed.pattern, Series) else (parsed.pattern,)
    clauses = [clause for part in parts for clause in _token_clauses(part)]
    ignore_case = all("c" in test.flags for test in parsed.tests if test.attribute != "tag")
    is_exact = bool(clauses) and parse_cqp(build_query(clauses, ignore_case)) == parsed
    return (clauses, ignore_case) if is_exact else None


def tags_on_offer(corpus: Corpus) -> dict[str, str]:
    """The tags that a query is likely to meet, each with its meaning if that is known. This is quick."""
    lines = resource("syntax/tagging/tag-meanings.txt").read_text(encoding="utf-8").splitlines()
    meanings = dict(line.split(" ", 1) for line in lines if not line.startswith("#"))
    annotations = islice(corpus.source.annotations.values(), 100)
    own = {tag for each in annotations for tag in each.tags[:2000]} - {UNTAGGED}
    if own or corpus.language != ENGLISH:
        return {tag: meanings.get(tag, "") for tag in sorted(own)}
    return dict(takewhile(lambda pair: pair[0] != "ADJ", meanings.items()))  # the Penn tags come first


def _read_words(words: Sequence[str], corpus: Corpus) -> tuple[list[Clause], bool] | None:
    """Of a simple query, whose words may start or end with a star."""
    clauses = []
    for word in words:
        letters = word.strip("*")
        if not letters.isalnum() or len(corpus.options.spellings(letters)) != 1:
            return None
        comparison = _COMPARISON_OF_OPEN_ENDS[word.startswith("*"), word.endswith("*")]
        clauses.append(Clause(comparison=comparison, value=letters))
    return (clauses, corpus.options.lower_case) if clauses else None


def _token_clauses(pattern: Pattern) -> list[Clause]:
    """It passes over what no row can say, which `read_query` then notices."""
    repeat = ""
    if isinstance(pattern, Repeat):
        repeat = _REPEAT_OF_BOUNDS.get((pattern.least, pattern.most), "")
        pattern = pattern.part
    if not isinstance(pattern, Token):
        return []
    first, *rest = _condition_clauses(pattern.condition, "then") or [Clause(attribute="")]
    return [replace(first, repeat=repeat), *rest]


def _condition_clauses(condition: Condition, link: str) -> list[Clause]:
    match condition:
        case All(parts) | Either(parts):
            sign = "&" if isinstance(condition, All) else "|"
            return [
                each for place, part in enumerate(parts) for each in _condition_clauses(part, sign if place else link)
            ]
        case Not(part):
            return [replace(each, comparison="is not") for each in _condition_clauses(part, link)]
        case Test(attribute, expression):
            comparison = _COMPARISON_OF_OPEN_ENDS[expression.startswith(".*"), expression.endswith(".*")]
            value = re.sub(r"\\(.)", r"\1", expression.removeprefix(".*").removesuffix(".*"))
            return [Clause(link, attribute, comparison, value)]
    return []


def _condition(clause: Clause, ignore_case: bool) -> str:
    before = ".*" * (clause.comparison in ("ends", "holds"))
    after = ".*" * (clause.comparison in ("starts", "holds"))
    sign = "!=" if clause.comparison == "is not" else "="
    flag = "%c" * (ignore_case and clause.attribute != "tag")
    return f"{clause.attribute}{sign}{cqp_string(clause.value.strip(), before, after)}{flag}"
