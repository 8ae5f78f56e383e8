"""Choose the words that only the judge needs: real, but rarer than SCOWL's usual ones.

README.md has the rules. They go by source and by kind, and removed.txt has the exceptions.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Set

from scowl import WORD, Scowl
from wordnet import WordNet, add_ending, add_s, regular_forms

COMMON_LEVEL = 35
DICTIONARY_LEVEL = 70
WORD_GAME_LEVEL = 80
# The most letters of each kind. Longer words are seldom played, and each slows a hint's start.
LONGEST_WORD_GAME_WORD = 8
LONGEST_COMPOUND = 9
LONGEST_LEMMA = 11
SHORTEST_PART = 3
# WordNet has numerals and unit symbols as lemmas, such as xiv and mph.
NUMERAL_OR_SYMBOL = re.compile(r"[ivxlc]+|[^aeiouy]+")
# WordNet's files of animals, things, food, people and plants, which can mostly be counted.
COUNTABLE_TOPICS = {5, 6, 13, 18, 20}
# Such a word is a plural already, or its plural or its doubled letter cannot be told by rule.
UNSURE_NOUN = re.compile(r".*(s|a|i|o|um|ae|ch|fish|man|ing|ed|ware|wear|work)")
UNSURE_VERB = re.compile(r".*([^aeiou][aeiou][^aeiouwxy]|[aiouc]|ie)")


def splits(word: str) -> Iterator[tuple[str, str]]:
    """Give each way to cut a word into two that are long enough to be words."""
    for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
        yield word[:cut], word[cut:]


def possible_forms(base: str) -> list[str]:
    """Spell every plural and verb form that a word might have. Most are no words."""
    stems = [base + base[-1], base + "k"] if base.endswith("c") else [base + base[-1]]
    return [
        *regular_forms(base, "noun"),
        *(add_ending(base, ending) for ending in ("ed", "ing")),
        *(stem + ending for stem in (base, *stems) for ending in ("ed", "ing")),
        base + "s",
    ]


def headwords(scowl: Scowl, wordnet: WordNet) -> set[str]:
    """Take the words that stand on their own merits, and not as forms of another."""
    common = {word for word, level in scowl.usual.items() if level <= COMMON_LEVEL}

    def is_compound(word: str) -> bool:
        return any(map(common.issuperset, splits(word)))

    def is_wanted(word: str, level: int) -> bool:
        if level != WORD_GAME_LEVEL:
            return level <= DICTIONARY_LEVEL
        if len(word) <= LONGEST_WORD_GAME_WORD:
            return True
        return len(word) <= LONGEST_COMPOUND and is_compound(word)

    words = {word for word, level in scowl.every.items() if is_wanted(word, level)}
    return words | {
        lemma
        for lemma in wordnet.topics
        if WORD.fullmatch(lemma)
        and (len(lemma) <= LONGEST_LEMMA or is_compound(lemma))
        and not NUMERAL_OR_SYMBOL.fullmatch(lemma)
    }


def attested_forms(words: Set[str], levels: Mapping[str, int]) -> set[str]:
    """Take the forms that SCOWL's word-game level has, however long they are."""
    found: set[str] = set()
    for word in words:
        # That level gives every -ness a plural, as in "ladylikenesses".
        if not word.endswith("ness"):
            found.update(f for f in possible_forms(word) if levels.get(f) == WORD_GAME_LEVEL)
    return found


def spelled_forms(words: Set[str], scowl: Scowl, wordnet: WordNet) -> set[str]:
    """Spell the forms that a WordNet word lacks, where they are sure to be regular."""
    irregular = {
        part: {base for bases in forms.values() for base in bases}
        for part, forms in wordnet.irregular.items()
    }

    def is_regular(word: str, part: str) -> bool:
        return irregular[part].isdisjoint([word, *(head for _, head in splits(word))])

    def has_common_plural(noun: str) -> bool:
        return scowl.usual.get(add_s(noun)[0], WORD_GAME_LEVEL) <= COMMON_LEVEL

    def is_countable(word: str) -> bool:
        topics = wordnet.topics[word] & COUNTABLE_TOPICS
        if topics and add_s(word)[0] in scowl.every:
            return True
        # A compound is counted as its last part is, if both are the same sort of thing.
        return any(
            start in words and topics & wordnet.topics.get(head, set()) and has_common_plural(head)
            for start, head in splits(word)
        )

    found: set[str] = set()
    for word in words & wordnet.topics.keys():
        is_noun = word in wordnet.senses["noun"] and not UNSURE_NOUN.fullmatch(word)
        if is_noun and is_regular(word, "noun") and is_countable(word):
            found.update(add_s(word))
        is_verb = word in wordnet.senses["verb"] and not UNSURE_VERB.fullmatch(word)
        if is_verb and is_regular(word, "verb") and words.isdisjoint(possible_forms(word)):
            found.update([add_s(word)[-1], add_ending(word, "ed"), add_ending(word, "ing")])
    return found


def widen(scowl: Scowl, wordnet: WordNet, added: Set[str], removed: Set[str]) -> set[str]:
    """Give every word that a rule brings in. A removed word is among them, but brings no forms."""
    words = headwords(scowl, wordnet)
    words |= attested_forms((words | added) - removed, scowl.every)
    return words | spelled_forms((words | added) - removed, scowl, wordnet)
