"""What a file of transactions leaves open. No figure is made until each is answered."""

from dataclasses import dataclass

from commensura.clustering.base.errors import InputError


@dataclass(frozen=True)
class OpenQuestion:
    text: str
    setting: str  # the field of Plan that answers it
    column: str = ""
    levels: tuple[str, ...] = ()  # the statuses or currencies that it is about


class UnansweredError(InputError):
    def __init__(self, questions: list[OpenQuestion]) -> None:
        super().__init__(" ".join(each.text for each in questions))
        self.questions = questions
