"""Short labels for long questions, made of the words that tell them apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import pairwise, takewhile

from commensura.clustering.base.wording import shortened

LONGEST_LABEL = 32
# The least room that a label is given anywhere. Two must differ even when cut to this.
NARROWEST = 24
FEWEST_WORDS, FEWEST_SHARED = 6, 4
ITEM = re.compile(r"(.+?)\s*\[(.+)\]|(.+) - (.+)")
# Words that name no subject, so a label need not start or end with them.
FILLERS = frozenset(
    "a an the of to in on at for with by from and or as that this these those following is are was "
    "were be do does did have has would will can i you your my our we it how what which please "
    "about when if extent".split()
)
# Alone, these do not say what was asked.
QUALIFIERS = frozenset("not never always often rarely more less most least last next first".split())
TO_THE_READER = re.compile(r"\b(are|do|did|would|have|were|will|can) you\b ?", re.IGNORECASE)
# A question's number, and a clause such as “Overall,” before it begins.
PREAMBLE = re.compile(r"^([A-Z]{0,2}\d+[\w.]*[.):] +)?(.*?[,.] +(?=(?i:how|what|which)\b))?")
# What Qualtrics adds to a question that has a box for other answers.
KIND_OF_ANSWER = re.compile(r" - Selected Choice| - Text$")
ASKS = re.compile(r"[?？]|\b(I|[Yy]our?|[Mm]y)\b")

Words = tuple[str, ...]


def short_labels(texts: Mapping[str, str], questions: Collection[str]) -> dict[str, str]:
    """For each column's name, given its text. `questions` are those known to be questions.

    A name that needs no label gets an empty one.
    """
    texts = {name: KIND_OF_ANSWER.sub("", text) for name, text in texts.items()}
    asking = {name for name, text in texts.items() if name in questions or ASKS.search(text)}
    parts = _items(texts, asking)
    long = {name for name, text in texts.items() if len(text) > LONGEST_LABEL}
    sentences = {
        name: tuple(PREAMBLE.sub("", text).split())
        for name, text in texts.items()
        if name not in parts and (name in asking or text.count(" ") + 1 >= FEWEST_WORDS)
    }
    parts |= _without_frames(sentences, long)
    for name in (asking & long).difference(parts):
        direct = TO_THE_READER.sub("", " ".join(sentences[name]))
        is_named_well = name.casefold() in map(_bare, direct.split()) and _has_subject([name])
        parts[name] = name if is_named_well else _trimmed(tuple(direct.split())) or texts[name]
    return _told_apart(texts, parts)


def _items(texts: Mapping[str, str], asking: set[str]) -> dict[str, str]:
    """The item of each row of a grid: “Rate us [Price]” or “Rate us - Price”."""
    found = {
        name: (match[1] or match[3], match[2] or match[4])
        for name, text in texts.items()
        if (match := ITEM.fullmatch(text))
    }
    rows = Counter(stem for stem, _ in found.values()) + Counter(texts.values())
    return {
        name: item
        for name, (stem, item) in found.items()
        if rows[stem] > 1 and (name in asking or stem.count(" ") > 2) and _has_subject(item.split())
    }


def _without_frames(sentences: dict[str, Words], long: set[str]) -> dict[str, str]:
    """Takes off a shared start and ending, beginning with the pair that saves the most words."""
    forwards, backwards = (
        sorted(sentences.values()),
        sorted(sentences.values(), key=lambda w: w[::-1]),
    )
    frames = {_frame(*pair) for pair in (*pairwise(forwards), *pairwise(backwards))}
    frames |= {(start, ()) for start, _ in frames}
    insides = {
        (start, end): {
            name: inside
            for name, words in sentences.items()
            if words[: len(start)] == start and words[len(words) - len(end) :] == end
            if _has_subject(inside := words[len(start) : len(words) - len(end)])
            # “30 days” does not say what was counted.
            if not inside[0][0].isdigit()
        }
        for start, end in sorted(frames)
        if len(start + end) >= FEWEST_SHARED and _has_subject(start + end)
    }
    parts: dict[str, str] = {}
    for start, end in sorted(insides, key=lambda f: -len(f[0] + f[1]) * (len(insides[f]) - 1)):
        free = {name: words for name, words in insides[start, end].items() if name not in parts}
        if len(free) > 1 and not long.isdisjoint(free):
            parts |= {name: _trimmed(words) for name, words in free.items()}
    return parts


def _frame(first: Words, second: Words) -> tuple[Words, Words]:
    def shared(one: Words, other: Words) -> Words:
        return tuple(a for a, _ in takewhile(lambda p: p[0] == p[1], zip(one, other, strict=False)))

    start = shared(first, second)
    return start, shared(first[len(start) :][::-1], second[len(start) :][::-1])[::-1]


def _bare(word: str) -> str:
    return word.strip("?？.:,;!()…").casefold()


def _has_subject(words: Collection[str]) -> bool:
    telling = set(map(_bare, words)) - FILLERS - QUALIFIERS
    return any(re.search(r"[^\W\d]{2}", word) for word in telling)


def _trimmed(words: Words) -> str:
    telling = [at for at, word in enumerate(words) if _bare(word) not in FILLERS]
    return " ".join(words[telling[0] : telling[-1] + 1]).rstrip("?？.:, ") if telling else ""


def _cut(text: str, most: int = LONGEST_LABEL) -> str:
    """At the end of a word, where there is one."""
    if len(text) <= most:
        return text
    words = text[:most].split()[:-1]
    while words and _bare(words[-1]) in FILLERS:
        words.pop()
    return (" ".join(words).rstrip(",;:") or text[: most - 1]) + "…"


def _own_words(text: str, rivals: list[str]) -> str:
    """Those that not every rival has."""
    common = set.intersection(*({_bare(word) for word in each.split()} for each in rivals))
    own = [word for word in text.split() if _bare(word) not in {*common, "-"}]
    return " ".join([word for word in own if _bare(word) not in FILLERS] or own).strip("?.:,()[]")


def _told_apart(texts: Mapping[str, str], parts: Mapping[str, str]) -> dict[str, str]:
    """Labels that read alike gain the words that their questions differ in, or else give way."""
    labels = {name: _cut(parts[name]) if name in parts else text for name, text in texts.items()}
    for names in _alike(labels):
        for name in parts.keys() & names:
            if own := _cut(_own_words(texts[name], [texts[each] for each in names]), 16):
                labels[name] = f"{_cut(parts[name], LONGEST_LABEL - len(own) - 3)} ({own})"
    while clashing := [n for names in _alike(labels) for n in names if labels[n] != n]:
        labels |= {name: name for name in clashing}
    return {name: "" if label == name else label for name, label in labels.items()}


def _alike(labels: Mapping[str, str]) -> list[list[str]]:
    names = defaultdict(list)
    for name, label in labels.items():
        names[shortened(label, NARROWEST).casefold()].append(name)
    return [each for each in names.values() if len(each) > 1]
