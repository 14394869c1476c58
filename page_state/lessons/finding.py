"""The one place where a lesson's name leads to the lesson."""

from weakref import WeakValueDictionary

from commensura.clustering.base.errors import InputError
from commensura.page_state.lessons.catalogue import LESSONS
from commensura.page_state.lessons.definition import Lesson

NO_SUCH_LESSON = "There is no such lesson. The Learn tab lists them."

# Teachers' own lessons, under names that cannot be guessed, for as long as the server holds them.
OWN_LESSONS: WeakValueDictionary[str, Lesson] = WeakValueDictionary()


def lesson_named(name: str) -> Lesson:
    if not (lesson := LESSONS.get(name) or OWN_LESSONS.get(name)):
        raise InputError(NO_SUCH_LESSON)
    return lesson


def neighbours_of(name: str) -> tuple[str | None, str | None]:
    """The lessons before and after it in teaching order. One outside the catalogue has neither."""
    if name not in LESSONS:
        return None, None
    names = [None, *LESSONS, None]
    at = names.index(name)
    return names[at - 1], names[at + 1]
