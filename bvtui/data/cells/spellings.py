"""Telling one category spelled two ways, such as Male and male, from two categories, such as Aa and AA."""

import re
import unicodedata
from collections import Counter, defaultdict

_STRAY_SHARE = 0.25
_INITIALS = ({"m", "f"}, {"y", "n"})
_DOUBLED_LETTERS = re.compile(r"(([a-z])/?\2+ ?)+")  # genotypes and ratings: Aa, AaBb, Aaa


def usual_spellings(counts: Counter[str]) -> dict[str, str]:
    """For each word that is only another spelling of a commoner one, that one."""
    groups = _alike(counts, fold_case=True)
    if not _case_is_accidental(groups, counts):
        groups = _alike(counts, fold_case=False)
    return {word: usual for usual, *others in groups for word in others}


def _tidied(word: str) -> str:
    return " ".join(unicodedata.normalize("NFC", word).split()).rstrip(".") or word


def _alike(counts: Counter[str], fold_case: bool) -> list[list[str]]:
    """Groups of two or more words that differ only in spacing, a full stop and perhaps case; the commonest first."""
    groups = defaultdict(list)
    for word, _ in counts.most_common():
        groups[_tidied(word).casefold() if fold_case else _tidied(word)].append(word)
    return [group for group in groups.values() if len(group) > 1]


def _case_is_accidental(groups: list[list[str]], counts: Counter[str]) -> bool:
    """Case carries meaning in codes, and none in words. A few strays among short codes are slips of the finger."""
    groups = [group for group in groups if len({_tidied(word) for word in group}) > 1]
    if any(_DOUBLED_LETTERS.fullmatch(group[0].lower()) for group in groups):
        return False
    if {word.lower() for word in counts} in _INITIALS or any(all(map(_is_ordinary_word, group)) for group in groups):
        return True
    return all(sum(counts[word] for word in strays) <= _STRAY_SHARE * counts[usual] for usual, *strays in groups)


def _is_ordinary_word(word: str) -> bool:
    long_enough = sum(letter.isalpha() for letter in word) >= 3 or word.lower() == "no"
    return long_enough and word in (word.lower(), word.upper(), word.title(), word.capitalize())
