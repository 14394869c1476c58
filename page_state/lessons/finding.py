"""The one place where a lesson's name leads to the lesson."""

from commensura.clustering.base.errors import InputError
from commensura.page_state.lessons.catalogue import LESSONS
from commensura.page_state.lessons.definition import Lesson

NO_SUCH_LESSON = "There is no such lesson. The Learn tab lists them."


def lesson_named(name: str) -> Lesson:
    if name not in LESSONS:
        raise InputError(NO_SUCH_LESSON)
    return LESSONS[name]


def neighbours_of(name: str) -> tuple[str | None, str | None]:
    """The lessons before and after it in teaching order. One outside the catalogue has neither."""
    if name not in LESSONS:
        return None, None
    names = [None, *LESSONS, None]
    at = names.index(name)
    return names[at - 1], names[at + 1]
