"""Makes informal.tsv, the newer and less formal words that only Strands draws on."""

import gzip
import json
import math
import re
from collections import defaultdict
from collections.abc import Iterable

from english import RudeLists, is_abuse, score
from sources import Sources

PLAIN = re.compile("[A-Za-z]{4,20}")
DRAWN_OUT = re.compile(r"(.)\1\1")
# In uses per billion words. Below this, nearly all are slips of the keyboard.
LEAST = 20
# Model-labelled. Roots and misspellings that the lists of rude words miss, or have as short words.
CRUDE = (
    "shit|fag|f[uc]k|fap|nig+a|paedo|muzzie|sperg|cuck|porn|rap(e[dlry]?|ist)|dick|cock"
    "|cum(box|dump)|tit[st]|boob|butt(s|hurt|plug|cheek|crack)|douch|jew[fy]|nazi|hitler"
    "|[iw]ncest|loli[cs]|sex|penis|vagi|jerk|dyke|dildo|ass(h|butt)|clit|masturb"
)


def table(sources: Sources, known: set[str], offensive: Iterable[str]) -> str:
    packed = sources.find("spacy-lookups-data/*/data/en_lexeme_prob.json.gz")
    uses: dict[str, float] = defaultdict(float)
    for text, log_chance in json.loads(gzip.decompress(packed.read_bytes())).items():
        if PLAIN.fullmatch(text):
            uses[text.lower()] += 1e9 * math.exp(log_chance)

    # Slang builds on rude words, so one is looked for anywhere in a word.
    sureness = RudeLists.read(sources).sureness
    roots = [word for word, sure in sureness.items() if sure == 2 and len(word) > 3]
    roots += [word for word in offensive if len(word) > 4]
    rude = re.compile("|".join([*roots, CRUDE]))

    def is_wanted(word: str) -> bool:
        is_new = word not in known and uses[word] >= LEAST
        return is_new and not (
            DRAWN_OUT.search(word) or rude.search(word) or is_abuse(word)
        )

    words = sorted(filter(is_wanted, uses))
    return "".join(f"{word}\t{score(uses[word])}\n" for word in words)
