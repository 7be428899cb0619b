"""Rebuild resources/syntax/english-tags.json.gz. See resources/syntax/README.md for the format.

usage: python scripts/build_tag_counts.py MASC_FOLDER

The folder, or its zip file, is NLTK's `masc_tagged`.
"""

import gzip
import json
import re
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from nlpstudio.core.corpus.vocabulary import ABSENT
from nlpstudio.core.files import resource, saving
from nlpstudio.core.syntax.tagging.counts import ENGLISH, TagCounts
from nlpstudio.core.syntax.tagging.sentences import TaggedSentences
from nlpstudio.core.text.readers import read_paths

PENN_TAGS = """CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG
VBN VBP VBZ WDT WP WP$ WRB # $ . , : ( ) `` ''""".split()
ADDRESS = re.compile(r"\w@\w|://|www\.|\d{3}\D\d{4}|.{31}")  # MASC has real mail, whose addresses are not ours to list
UNSPLIT = re.compile(r"\wn't$")  # nearly always cut in two, as in "ca n't"
# MASC's tagger took these signs for nouns, or gave them tags of their own.
SIGNS = dict.fromkeys("“‘", "``") | {"”": "''"} | dict.fromkeys(["-", "--", "...", "…", "–", "—", ";"], ":")


def read_masc(path: Path) -> TaggedSentences:
    """Addresses, unsplit negatives and the few words with a tag outside the Penn Treebank's set are left untagged."""
    documents = sorted(read_paths([path]).documents, key=lambda document: document.name)
    text = TaggedSentences.of([each.annotation for each in documents if each.annotation], "MASC")
    mended = text.tags.ids(SIGNS.get(word, "") for word in text.words.words)[text.word_ids]
    tags = np.where(mended == ABSENT, text.tag_ids, mended)
    unwanted = text.words.where(lambda word: ADDRESS.search(word) or UNSPLIT.search(word))[text.word_ids]
    kept = text.tags.where(PENN_TAGS.__contains__)[tags] & ~unwanted & (tags != ABSENT)
    return replace(text, tag_ids=np.where(kept, tags, ABSENT))


def main() -> None:
    counts = TagCounts.of(read_masc(Path(sys.argv[1])))
    stored = {"tags": counts.tags.words, "words": counts.words.words, "trigrams": counts.trigrams, "uses": counts.uses}
    text = json.dumps(stored, default=np.ndarray.tolist, separators=(",", ":"))
    with saving(resource(ENGLISH)) as stream:
        stream.write(gzip.compress(text.encode(), mtime=0))
    print(f"{counts.tag_totals.sum():,.0f} tokens, {len(counts.words):,} words, {len(counts.tags)} tags")


if __name__ == "__main__":
    main()
