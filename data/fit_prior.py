#!/usr/bin/env python3
"""Fits the terms of prior.py to real answers, and judges them on later days."""

import argparse
import csv
import math
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import prior

HERE = Path(__file__).resolve().parent
# Before this day the answers came in a fixed, random order.
FIRST_EDITED = "2022-11-07"
# The precision of a normal prior on each term, since some rest on few answers.
RIDGE = 0.25
SWEEPS = 60
# The days that are judged by one fit, and the least that a fit is made on.
FOLD, LEAST_FITTED = 183, 420

Terms = dict[str, float]


class Pool:
    """The words on the original list, or those off it, and the days that drew them."""

    def __init__(self, words: Mapping[str, prior.Features], days: list[str]) -> None:
        self.words = words
        first_days = {word: days.index(word) for word in set(days) & words.keys()}
        self.draws = sorted(((day, it) for it, day in first_days.items()), reverse=True)
        # Thousands of obscure words have the same features.
        self.undrawn = Counter(
            tuple(found.items()) for it, found in words.items() if it not in first_days
        )

    def choices(
        self, terms: Terms, days: range, name: str = ""
    ) -> Iterator[tuple[prior.Features, float, float, float]]:
        """Each draw's features, and the total odds of the words that were then unused,
        with the mean and the variance of one feature among them."""
        total = first = second = 0.0

        def add(found: prior.Features, count: int) -> None:
            nonlocal total, first, second
            odds, value = count * prior.odds(found, terms), found.get(name, 0)
            total += odds
            first += odds * value
            second += odds * value**2

        for items, count in self.undrawn.items():
            add(dict(items), count)
        for day, word in self.draws:
            add(self.words[word], 1)
            if day in days:
                mean = first / total
                yield self.words[word], total, mean, second / total - mean**2

    def surprises(self, terms: Terms, days: range) -> list[float]:
        choices = self.choices(terms, days)
        return [math.log2(total / prior.odds(it, terms)) for it, total, *_ in choices]


def fit(pools: list[Pool], days: range, start: Terms) -> Terms:
    """Newton's method, on one term at a time."""
    terms = dict(start)
    for _ in range(SWEEPS):
        before = dict(terms)
        for name, term in before.items():
            slope, curvature = -RIDGE * term, RIDGE
            for pool in pools:
                for found, _, mean, variance in pool.choices(terms, days, name):
                    slope += found.get(name, 0) - mean
                    curvature += variance
            terms[name] += min(max(slope / curvature, -1), 1)
        if all(abs(terms[name] - before[name]) < 0.002 for name in terms):
            break
    return terms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("history", type=Path, help="a header, and rows of date,word")
    rows = sorted(list(csv.reader(parser.parse_args().history.open()))[1:])
    days = [word for _, word in rows]
    first = sum(date < FIRST_EDITED for date, _ in rows)

    english = prior.usages((HERE / "english.tsv").read_text())
    listed: dict[str, prior.Features] = {}
    unlisted: dict[str, prior.Features] = {}
    for row in (HERE / "words.tsv").read_text().splitlines():
        word, _, kind = row.split("\t")
        words = listed if kind == "answer" else unlisted
        words[word] = prior.features(word, kind, english)
    pools = [Pool(listed, days), Pool(unlisted, days)]

    terms = equal = dict.fromkeys(next(iter(unlisted.values())), 0.0)
    later: list[list[float]] = [[], []]
    for origin in range(first + LEAST_FITTED, len(days), FOLD):
        terms = fit(pools, range(first, origin), terms)
        for pool, bits in zip(pools, later, strict=True):
            bits += pool.surprises(terms, range(origin, origin + FOLD))
    for place, pool, bits in zip(["on", "off"], pools, later, strict=True):
        if bits:
            plain = pool.surprises(equal, range(first + LEAST_FITTED, len(days)))
            print(
                f"{len(bits)} later answers {place} the list: "
                f"{sum(bits) / len(bits):.2f} bits each, "
                f"and {sum(plain) / len(plain):.2f} with equal weights"
            )
    for name, term in fit(pools, range(first, len(days)), terms).items():
        print(f'    "{name}": {term:.2f},')


if __name__ == "__main__":
    main()
