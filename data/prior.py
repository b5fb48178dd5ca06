"""Weighs each of Wordle's words by how likely its editor is to choose it.

It is a conditional logit: a weight's logarithm is a sum of terms, each times a feature
of the word. fit_prior.py fits the terms.
"""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

TERMS = {
    "frequency": 0.32,
    "dictionary size": -0.33,
    "inflected": -1.50,
    "comparative": -0.81,
    "has forms": 0.14,
    "variant": -1.11,
    "rude": -2.61,
    "repeats a letter": -0.24,
    "ends in e": 0.22,
    "unlisted: frequency": 0.52,
    "unlisted: common": -0.12,
    "unlisted: dictionary size": -0.72,
    "unlisted: inflected": -3.55,
    "unlisted: on no game's list": -1.72,
}
# The share of the weight that lies off the original list, while no answer is known.
UNLISTED_SHARE = 0.065

Features = dict[str, float]


class Usage(NamedTuple):
    """A row of english.tsv. The defaults are for a word that has none."""

    size: int = 100
    frequency: float = 0
    traits: str = ""


def usages(english: str) -> dict[str, Usage]:
    rows = (row.split("\t") for row in english.splitlines())
    return {
        word: Usage(int(size) or 100, (int(written) + int(spoken)) / 20, traits)
        for word, size, written, spoken, traits in rows
    }


def features(word: str, kind: str, english: Mapping[str, Usage]) -> Features:
    size, frequency, traits = english.get(word, Usage())
    stems = [word[:-1], word[:-2], word[:-3] + "y"]
    has_stem = any(english.get(stem, Usage()).size <= 40 for stem in stems)
    # Looks mislead, as in SHRED and CORPS, so they count only where little else is known.
    is_known = size <= 60 and "v" not in traits
    is_inflected = (
        "s" in traits or "e" in traits or (kind == "inflected" and not is_known)
    )
    found: Features = {
        "frequency": min(max(frequency, 1.5), 5.2) - 3,
        "dictionary size": min(max(size - 35, 0), 45) / 10,
        "inflected": is_inflected,
        "comparative": word.endswith("er") and has_stem and "p" not in traits,
        "has forms": "p" in traits,
        "variant": "v" in traits,
        "rude": "r" in traits or "x" in traits,
        "repeats a letter": len(set(word)) < len(word),
        "ends in e": word.endswith("e"),
    }
    if kind != "answer":
        # The original list was sifted for these already, so they tell more off it.
        found |= {
            "unlisted: frequency": min(max(frequency, 1), 3) - 3,
            "unlisted: common": max(frequency - 3, 0),
            "unlisted: dictionary size": max(size - 40, 0) / 10,
            "unlisted: inflected": is_inflected,
            "unlisted: on no game's list": "g" not in traits,
        }
    return found


def odds(found: Features, terms: Mapping[str, float]) -> float:
    return math.exp(sum(terms[name] * value for name, value in found.items()))


def weights(kinds: Mapping[str, str], english: Mapping[str, Usage]) -> dict[str, float]:
    """The mean weight on the original list is 1."""

    def scaled(words: Collection[str], total: float) -> dict[str, float]:
        raw = {it: odds(features(it, kinds[it], english), TERMS) for it in words}
        scale = total / sum(raw.values())
        return {word: weight * scale for word, weight in raw.items()}

    listed = [word for word, kind in kinds.items() if kind == "answer"]
    unlisted = [word for word, kind in kinds.items() if kind != "answer"]
    unlisted_total = len(listed) * UNLISTED_SHARE / (1 - UNLISTED_SHARE)
    return scaled(listed, len(listed)) | scaled(unlisted, unlisted_total)
