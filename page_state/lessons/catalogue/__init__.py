"""The lessons, in teaching order. To add one, write its definition and add a line to LESSONS."""

from commensura.page_state.lessons.catalogue import (
    agreeing,
    bank,
    caviar,
    child,
    flat,
    galaxy,
    hand,
    nothing,
    question,
    shapes,
    spender,
    steps,
    wine,
)
from commensura.page_state.lessons.definition import Lesson

LESSONS: dict[str, Lesson] = {
    "hand": hand.LESSON,
    "caviar": caviar.LESSON,
    "child": child.LESSON,
    "galaxy": galaxy.LESSON,
    "flat": flat.LESSON,
    "spender": spender.LESSON,
    "steps": steps.LESSON,
    "bank": bank.LESSON,
    "shapes": shapes.LESSON,
    "question": question.LESSON,
    "agreeing": agreeing.LESSON,
    "nothing": nothing.LESSON,
    "wine": wine.LESSON,
}
