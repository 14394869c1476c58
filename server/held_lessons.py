"""A teacher's lesson as an upload, so that it counts towards the quota and goes with their data."""

from dataclasses import dataclass

from commensura.page_state.lessons.definition import Lesson


@dataclass(frozen=True, eq=False)
class HeldLesson:
    lesson: Lesson
    is_on_shipped_table: bool

    @property
    def bytes_held(self) -> int:
        return 0 if self.is_on_shipped_table else self.lesson.source.bytes_held

    @property
    def bytes_cached(self) -> int:
        return 0 if self.is_on_shipped_table else self.lesson.source.bytes_cached

    def shed(self) -> None:
        self.lesson.source.shed()
