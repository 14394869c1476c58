"""The English words of rating scales, and where each stands among its kind."""

import re
from collections.abc import Iterator, Sequence

from commensura.clustering.tables.reading.levels import folded

# A kind of scale, and a phrase's place on it. Only the order of places matters.
Places = dict[str, float]

YES_AND_NO = "yes and no"
NO_WORDS = "no|n|false|f|unchecked|not selected|not mentioned|nein|non|nee|não"
YES_WORDS = "yes|y|true|t|checked|selected|mentioned|ja|oui|si|sí|sim"
LADDERS = {
    YES_AND_NO: f"{NO_WORDS} < {YES_WORDS}",
    "assent": "no < maybe|sometimes|partly < yes",
    "frequency": "never|none of the time|not at all < almost never|hardly ever < very rarely"
    " < rarely|seldom|infrequently < a little of the time|once in a while < occasionally"
    " < sometimes|some of the time < about half the time|half the time < fairly often"
    " < quite often|a good bit of the time < often|frequently|regularly"
    " < very often|very frequently < usually|most of the time < almost always|nearly always"
    " < always|all the time|all of the time|every time",
    "quality": "terrible|awful < very poor|very bad < poor|bad < below average < fair"
    " < average|ok|okay|acceptable|adequate|satisfactory|neutral|neither good nor bad"
    "|neither good nor poor < above average < good < very good < great < excellent"
    " < outstanding|exceptional",
    "amount": "not at all|none at all|none < very little|not much < a little|a little bit|slightly"
    "|to a small extent < somewhat|some|to some extent"
    " < moderately|a moderate amount|a fair amount|to a moderate extent < quite a bit|quite a lot"
    " < a lot|much|very|to a large extent|to a great extent < very much"
    " < a great deal|extremely|completely|to a very great extent",
    "certainty": "definitely not|definitely no|definitely would not|definitely will not"
    " < probably not|probably no|probably would not|probably will not"
    " < might or might not|may or may not|maybe|possibly|not sure|unsure"
    " < probably|probably yes|probably would|probably will"
    " < definitely|definitely yes|definitely would|definitely will",
}
RUNGS = {
    kind: {word: at for at, rung in enumerate(ladder.split(" < ")) for word in rung.split("|")}
    for kind, ladder in LADDERS.items()
}
# These name a scale even with no word of degree beside them.
RATED = set("agree satisfied likely important accurate happy useful helpful interested".split())
OPPOSITES = dict(
    pair.split(":")
    for pair in "difficult:easy hard:easy bad:good poor:good false:true worse:better low:high "
    "lower:higher oppose:support negative:positive less:more sad:happy weak:strong".split()
)
UNQUALIFIED = 3.0
DEGREES = {
    **dict.fromkeys(["slightly", "a little", "a bit", "mildly"], 1.0),
    **dict.fromkeys(["somewhat", "partly", "partially", "tend to"], 1.5),
    "moderately": 2.0,
    "fairly": 2.2,
    "rather": 2.3,
    "quite": 2.5,
    "mostly": 2.7,
    **dict.fromkeys(["very", "strongly", "much", "a lot", "highly", "very much"], 4.0),
    **dict.fromkeys(["extremely", "very strongly", "a great deal"], 5.0),
    **dict.fromkeys(["completely", "totally", "entirely", "absolutely", "definitely"], 6.0),
    **dict.fromkeys(["not very", "not so", "not too", "not really", "not that"], -2.0),
    "not": -UNQUALIFIED,
    "not at all": -7.0,
}
_DEGREE = "|".join(sorted(DEGREES, key=len, reverse=True))
_GRADED = re.compile(rf"(?:({_DEGREE}) )?([a-z]+)(?: ({_DEGREE}))?")
_MIDDLE = re.compile(
    r"neutral|neither( .+ n?or .+)?|undecided|uncertain|indifferent|medium|moderate|average"
    r"|(about )?the same"
)
_NO_ANSWER = re.compile(
    r"(i )?(dont|do not) know|(i )?(prefer|would rather|rather) not( to)?( say| answer)?|n ?a|dk"
    r"|not applicable|does(nt| not) apply|no (answer|opinion|response)|refused|declined|skipped"
    r"|(cant|cannot) (say|choose|remember)|not (sure|asked|answered|stated)|unsure|missing"
)
_PERIODS = {"day": 365.0, "week": 52.0, "fortnight": 26.0, "month": 12.0, "quarter": 4.0, "year": 1}
_ADVERBS = {"daily": "day", "annually": "year", **{f"{each}ly": each for each in _PERIODS}}
_TIMES = {"once": 1.0, "once or twice": 1.5, "twice": 2.0, "a few times": 3.0, "several times": 3.5}
_RATE = re.compile(
    rf"(less than |more than )?(?:({'|'.join(_TIMES)}|\d{{1,3}})(?:(?: to| or)? \d+)?"
    rf"(?: times?| days?)? (?:an?|per|every)|every) ({'|'.join(_PERIODS)})"
)


def plain(level: str) -> str:
    """In lower case, with no punctuation."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", folded(level))))


def means_no_answer(level: str) -> bool:
    """Also of two joined by a slash, as in “Don't know / Not applicable”."""
    parts = [plain(each) for each in re.split(r"(?<!\b[nN])/| or ", level)]
    return any(_NO_ANSWER.fullmatch(each) for each in (plain(level), *parts))


def places_of(levels: Sequence[str]) -> tuple[str, Places] | None:
    """The kind of scale that holds every level, each at a place of its own."""
    for kind, places in readings_of(levels):
        if len(set(places.values())) == len(levels) > 1:
            return kind, places
    return None


def readings_of(levels: Sequence[str]) -> Iterator[tuple[str, Places]]:
    """For each kind of scale, those of the levels that it has."""
    phrases = {level: plain(level) for level in levels}
    for kind, rungs in RUNGS.items():
        yield kind, {level: rungs[each] for level, each in phrases.items() if each in rungs}
    rates = {level: _times_a_year(each) for level, each in phrases.items()}
    yield "rate", {level: rate for level, rate in rates.items() if rate is not None}
    yield from _graded(phrases)


def _times_a_year(phrase: str) -> float | None:
    if phrase in ("never", "rarely", "less often"):
        return 0.0 if phrase == "never" else 0.1
    if not (rate := _RATE.fullmatch(f"every {_ADVERBS[phrase]}" if phrase in _ADVERBS else phrase)):
        return None
    times = _TIMES.get(rate[2]) or float(rate[2] or 1)
    return times * _PERIODS[rate[3]] * {"less than ": 0.9, "more than ": 1.1, None: 1}[rate[1]]


def _graded(phrases: dict[str, str]) -> Iterator[tuple[str, Places]]:
    """Degrees of one word and of its opposite, with any middle at 0."""
    middles = {level: 0.0 for level, each in phrases.items() if _MIDDLE.fullmatch(each)}
    parts = {level: _GRADED.fullmatch(each) for level, each in phrases.items()}
    graded = {level: each for level, each in parts.items() if each and level not in middles}
    words = {each[2] for each in graded.values()}
    by_word: dict[str, Places] = {}
    for level, each in graded.items():
        word, sign = _positive(each[2], words)
        degree = DEGREES.get(each[1] or each[3], UNQUALIFIED)
        by_word.setdefault(word, {})[level] = sign * degree
    for word, places in by_word.items():
        if word in RATED or any(abs(place) != UNQUALIFIED for place in places.values()):
            # From “not at all”, by way of “slightly”, the middle is further up.
            is_one_sided = 1 in places.values() and -1 not in places.values()
            is_one_sided &= DEGREES["not at all"] in places.values()
            yield word, places | dict.fromkeys(middles, 1.2 if is_one_sided else 0.0)


def _positive(word: str, beside: set[str]) -> tuple[str, int]:
    if word in OPPOSITES:
        return OPPOSITES[word], -1
    bare = re.sub("^(dis|un|in|im|ir)", "", word)
    return (bare, -1) if bare != word and bare in RATED | beside else (word, 1)


def mirrored(level: str, word: str, opposite: str) -> str:
    """“Somewhat agree” as “Somewhat disagree”."""
    return re.sub(rf"\b{re.escape(word)}\b", opposite, plain(level)).capitalize()


def graded_word(level: str) -> str:
    """The word that a level is a degree of."""
    found = _GRADED.fullmatch(plain(level))
    return found[2] if found else ""


def side_of(level: str) -> int:
    """−1 for a scale's low end, 1 for its high end, and 0 if the words do not say."""
    phrase = plain(level)
    for rungs in RUNGS.values():
        if phrase in rungs and not is_middle(level):
            return 1 if 2 * rungs[phrase] > max(rungs.values()) else -1
    if not (found := _GRADED.fullmatch(phrase)) or is_middle(level):
        return 0
    (word, sign), degree = _positive(found[2], set()), DEGREES.get(found[1] or found[3], 1)
    if degree < 0:
        return -sign
    return sign if word in RATED or word in OPPOSITES.values() else 0


def is_middle(level: str) -> bool:
    return bool(_MIDDLE.fullmatch(plain(level)))
