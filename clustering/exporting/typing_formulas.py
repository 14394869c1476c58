"""The typing tool's formulas. They hold numbers and references, and never a user's text.

Levels are matched with EXACT, since MATCH and COUNTIF would take * and ? in one as wildcards.
"""

from datetime import datetime

from commensura.clustering.exporting.excel_cells import DAY_ZERO
from commensura.clustering.exporting.typing_rule import LevelQuestion, NumberQuestion

EPOCH_SERIAL = (datetime(1970, 1, 1) - DAY_ZERO).days
# What an answer's state is, if not its place in a list, or 1 for a number.
BLANK, NOT_UNDERSTOOD = 0, -1


def number_state(answer: str, gap_codes: list[float]) -> str:
    is_gap = ",".join([f'TRIM({answer})=""', *(f"{answer}={code!r}" for code in gap_codes)])
    return f"IF(OR({is_gap}),{BLANK},IF(ISNUMBER({answer}),1,{NOT_UNDERSTOOD}))"


def level_state(question: LevelQuestion, answer: str, choices: str, places: str) -> str:
    """Case and spacing are forgiven, unless they are all that tells two levels apart."""
    folded = {" ".join(each.lower().split()) for each in question.choices}
    if len(folded) == question.width:
        matches = f"EXACT(LOWER(TRIM({choices})),LOWER(TRIM({answer})))"
    else:
        matches = f'EXACT({choices},{answer}&"")'
    place = f"SUMPRODUCT({matches}*{places})"
    return f'IF(TRIM({answer})="",{BLANK},IF({place}=0,{NOT_UNDERSTOOD},{place}))'


def number_feature(question: NumberQuestion, answer: str, state: str) -> str:
    given = f"{answer}-{EPOCH_SERIAL}" if question.column.kind == "date" else answer
    value = f"IF({state}=1,{given},{question.fill!r})"
    if question.caps:
        value = f"MEDIAN({value},{question.caps[0]!r},{question.caps[1]!r})"
    return f"SIGN({value})*LN(1+ABS({value}))" if question.log else value


def level_feature(state: str, place: int) -> str:
    return f"IF({state}={place},1,0)"


def points_score(features: str, start: str, weights: str) -> str:
    return f"{start}+SUMPRODUCT({features},{weights})"


def box_score(features: str, over: str, up_to: str) -> str:
    return f"SUMPRODUCT(({features}>{over})*({features}<={up_to}))"


def winner(states: str, scores: str) -> str:
    """The place of the highest score, or 0 while there is no answer or one is not understood."""
    has_answers = f"AND(MAX({states})>{BLANK},MIN({states})>{NOT_UNDERSTOOD})"
    return f"IF({has_answers},MATCH(MAX({scores}),{scores},0),0)"


def looked_up(place: str, among: str) -> str:
    return f'IF({place}=0,"",INDEX({among},{place}))'


def remark(states: str, labels: str) -> str:
    check = f'"Check the answer for "&INDEX({labels},MATCH({NOT_UNDERSTOOD},{states},0))'
    blanks = f"COUNTIF({states},{BLANK})"
    gaps = f'IF(AND({blanks}>0,MAX({states})>{BLANK}),{blanks}&" not answered","")'
    return f"IF(MIN({states})={NOT_UNDERSTOOD},{check},{gaps})"
