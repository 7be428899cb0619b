"""Telling annotated text from prose. Shape is not enough (and/or, 1/2, lists with tabs): the tags must be tags."""

import re

from nlpstudio.core.text.readers.formats.tagged import LAYOUT, separator_of
from nlpstudio.core.text.trees import TreeError, parse_trees

_SAMPLE_CHARACTERS = 4000
_TAGS = frozenset(
    # Penn, then Universal Dependencies, then the commonest of Brown and CLAWS.
    """CC CD DT EX FW IN JJ JJR JJS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP TO UH VB VBD VBG VBN VBP VBZ WDT
    WP WRB . , : ADJ ADP ADV AUX CCONJ CONJ DET INTJ NOUN NUM PART PRON PROPN PRT PUNCT SCONJ VERB
    AT AP BE BED BEDZ BEN BER BEZ CS HV HVD HVZ NP NN-TL NP-TL JJ-TL NN-HL PP$ PPO PPS PPSS QL
    AT0 AT1 AJ0 AV0 CJC II NN1 NN2 NP0 NP1 PNP PUN VV0 VVD VVG VVI VVN VVZ""".split()
)
_CHUNK_TAG = re.compile(r"O|[BIES]-[A-Za-z_-]+")
_COMMENTS = re.compile(r"(?:\s*(?:#(?!\t| # )|\*x\*).*)*\s*")
_TAGGED_WORD = re.compile(r"\([^\s()a-z][^\s()]*\s+[^\s()]+\s*\)")
_PHRASES = re.compile(r"(?:[\s)]|\(\s*+(?:[A-Z\d][^\s()]*+)?)*+")
_TREE_START = re.compile(r"(?:\(\s*)+[A-Z\d][^\s()]*\s*\(")
_SENTENCE_START = re.compile(r"(?:\(\s*)+(?:S|SINV|SQ|SBARQ|FRAG|ROOT|TOP|IP|s|sentence)(?:[-.=][^\s()]*)?\s*\(")


def annotated_format(text: str) -> str | None:
    """The key of the annotated format that the text starts in, if any."""
    sample = text[:_SAMPLE_CHARACTERS].replace("\r\n", "\n").replace("\r", "\n")
    if len(text) > _SAMPLE_CHARACTERS:
        sample = sample[: sample.rfind("\n") + 1] or sample.rpartition(" ")[0]
    comments = _COMMENTS.match(sample)
    sample = sample[comments.end() if comments else 0 :]
    if _is_treebank(sample) or _is_parsed_sentences(sample, len(text) > _SAMPLE_CHARACTERS):
        return "treebank"
    if _is_tagged(sample):
        return "tagged"
    return _column_format(sample)


def _is_treebank(sample: str) -> bool:
    if not _TREE_START.match(sample):
        return False
    skeleton, words = _TAGGED_WORD.subn("", sample)
    phrases = _PHRASES.match(skeleton)
    rest = skeleton[phrases.end() if phrases else 0 :]
    return words > 0 and len(rest.split()) <= 1 and ")" not in rest  # the sample may end inside a tagged word


def _is_parsed_sentences(sample: str, is_cut: bool) -> bool:
    """Trees without tags, or with lower-case ones, look like Lisp: the root must be a sentence's."""
    if not _SENTENCE_START.match(sample) or sample.count("(") < max(3, len(sample.split()) / 8):
        return False
    try:
        return bool(parse_trees(sample + ")" * is_cut * (sample.count("(") - sample.count(")"))))
    except TreeError:
        return False


def _is_tagged(sample: str) -> bool:
    if "/" not in sample[:200] and "_" not in sample[:200]:
        return False
    tokens = [token for token in sample.split() if not LAYOUT.fullmatch(token)]
    separator = separator_of(sample)
    pairs = [(word, tag) for word, _, tag in (token.rpartition(separator) for token in tokens) if word and tag]
    if len(pairs) < max(3, 0.9 * len(tokens)):
        return False
    tags = [tag for _, tag in pairs]
    # An unknown tag set gives itself away by tagging the punctuation.
    tags_punctuation = sum(word in (".", ",", "。") and not tag.islower() for word, tag in pairs) >= 2
    return _are_tags(tags) or (tags_punctuation and len(set(tags)) <= len(tags) / 2)


def _column_format(sample: str) -> str | None:
    if len(sample[:500].partition("\n")[0].split()) > 3 and "\t" not in sample[:20] and not sample[:1].isdigit():
        return "conll" if sample.startswith("-DOCSTART-") or _has_tag_columns(sample, 4) else None
    rows = _rows(sample)
    if rows and all(len(row) == 10 and row[0][:1].isdigit() for row in rows):
        has_heads = all(row[6].isdigit() or row[6] == "_" for row in rows) and any("_" in row for row in rows)
        return "conllu" if has_heads and rows[0][0] in ("1", "1-2", "1-3") else None
    return "conll" if rows and _has_tag_columns(sample, len(rows[0])) else None


def _has_tag_columns(sample: str, width: int) -> bool:
    if width < 2 or any(len(line.split()) not in (0, width) for line in sample.split("\n", 3)[:3]):
        return False  # the quick way out, which nearly all prose takes
    rows = _rows(sample)
    if len(rows) < 3 or any(len(row) != width or " " in row[0] for row in rows):
        return False
    last = [row[-1] for row in rows]
    if all(map(_CHUNK_TAG.fullmatch, last)) and (len(set(last)) > 1 or len(rows) > 20):
        return True
    is_numbered = [row[0] for row in rows[:2]] == ["1", "2"]
    columns = [[row[place] for row in rows] for place in range(1 + is_numbered, min(width, 5 if is_numbered else 2))]
    return any(_are_tags(tags) and not any(map(str.islower, tags)) for tags in columns)


def _rows(sample: str) -> list[list[str]]:
    lines = (line.strip() for line in sample.split("\n"))
    return [line.split("\t" if "\t" in line else None) for line in lines if line and not line.startswith("# ")]


def _are_tags(tags: list[str]) -> bool:
    known = [upper for tag in tags if (upper := tag.upper()) in _TAGS]
    # "in", "to" and "at" are tags, but alone they are more likely words.
    return len(known) >= 0.6 * len(tags) and len(set(known)) > 1 and any(tag[0] in "NV" for tag in known)
