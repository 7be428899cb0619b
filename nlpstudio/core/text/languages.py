"""The languages that a text can have, by their ISO 639-1 codes, and telling which one it has."""

import re
from collections import Counter
from functools import cache
from typing import Any

from nlpstudio.core.errors import StudioError

ENGLISH = "en"
NAMES = dict(
    pair.strip().split(" ", 1)
    for pair in """af Afrikaans, sq Albanian, am Amharic, ar Arabic, hy Armenian, as Assamese, az Azerbaijani,
    ba Bashkir, eu Basque, be Belarusian, bn Bengali, bs Bosnian, br Breton, bg Bulgarian, my Burmese, ca Catalan,
    zh Chinese, hr Croatian, cs Czech, da Danish, nl Dutch, dz Dzongkha, en English, eo Esperanto, et Estonian,
    fo Faroese, fi Finnish, fr French, fy Frisian, gl Galician, ka Georgian, de German, el Greek, gu Gujarati,
    ht Haitian Creole, ha Hausa, he Hebrew, hi Hindi, hu Hungarian, is Icelandic, ig Igbo, id Indonesian, ga Irish,
    it Italian, ja Japanese, jv Javanese, kn Kannada, kk Kazakh, km Khmer, rw Kinyarwanda, ko Korean, ku Kurdish,
    ky Kyrgyz, lo Lao, la Latin, lv Latvian, lt Lithuanian, lb Luxembourgish, mk Macedonian, mg Malagasy, ms Malay,
    ml Malayalam, mt Maltese, mr Marathi, mn Mongolian, ne Nepali, se Northern Sami, no Norwegian,
    nn Norwegian Nynorsk, oc Occitan, or Odia, om Oromo, ps Pashto, fa Persian, pl Polish, pt Portuguese, pa Punjabi,
    qu Quechua, ro Romanian, ru Russian, sa Sanskrit, gd Scottish Gaelic, sr Serbian, sn Shona, si Sinhala, sk Slovak,
    sl Slovenian, so Somali, st Sotho, es Spanish, sw Swahili, sv Swedish, tl Tagalog, tg Tajik, ta Tamil, tt Tatar,
    te Telugu, th Thai, tr Turkish, tk Turkmen, uk Ukrainian, ur Urdu, ug Uyghur, uz Uzbek, vi Vietnamese, cy Welsh,
    xh Xhosa, yo Yoruba, zu Zulu""".split(",")
)
"""Each language's English name, by code, in the order of the names."""

_WORD = re.compile(r"[^\W\d_]+")
_ONLY_ENGLISH = frozenset("the and that with this you they from which were been would not it she his what".split())
_ENGLISH_SHARE = 0.08  # English prose has 12% to 18% of those words
_FEWEST_WORDS = 4  # different ones; with fewer, plain Latin letters show no language
_LEAST_ODDS = 50  # against English
_PIECES, _PIECE_SIZE = 24, 400


def language_code(typed: str) -> str:
    """The code for a language as people name it: "de", "German" or "de_AT"."""
    name = typed.strip().lower()
    code = re.split("[-_]", name)[0].replace("nb", "no")
    for known, known_name in NAMES.items():
        if known == code or known_name.lower() == name:
            return known
    raise StudioError(f"“{typed}” is not a language that is known here. Give a code or a name, such as de or German.")


def detect_language(text: str | bytes) -> str:
    """The code of a text's language. It is English unless the text clearly shows another.

    The identifier takes most of a second to load, so plain English and tiny examples are settled without it.
    """
    pieces = _pieces(text)
    words = _WORD.findall(" ".join(pieces))
    if sum(word.lower() in _ONLY_ENGLISH for word in words) > _ENGLISH_SHARE * len(words):
        return ENGLISH
    if len({word for word in words if len(word) > 1}) < _FEWEST_WORDS and all(map(str.isascii, words)):
        return ENGLISH
    votes = Counter(_identified(piece) for piece in pieces if _WORD.search(piece))
    return votes.most_common(1)[0][0]


def _identified(piece: str) -> str:
    probabilities: dict[str, float] = dict(language_identifier().rank(piece))
    best = max(probabilities, key=probabilities.__getitem__)
    return best if probabilities[best] >= _LEAST_ODDS * probabilities[ENGLISH] else ENGLISH


def _pieces(text: str | bytes) -> list[str]:
    """From all through the text, so that a preface in another language does not decide."""
    step = len(text) // _PIECES
    pieces = [text] if step <= _PIECE_SIZE else [text[n * step : n * step + _PIECE_SIZE] for n in range(_PIECES)]
    return [each if isinstance(each, str) else each.decode(errors="ignore") for each in pieces]


@cache
def language_identifier() -> Any:
    """That of the py3langid library, for the languages in `NAMES`."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(list(NAMES))
    return identifier
