"""How a column's cells stand for a survey's answers."""

from dataclasses import dataclass
from typing import Literal

from commensura.clustering.base.frozen import Frozen
from commensura.clustering.tables.reading.options import Role

Separator = Literal[";", "|", ","]
# Each wording in a column of numbers, and its number. None is for no answer.
Wordings = tuple[tuple[str, float | None], ...]


class Options(Frozen):
    """What can be ticked in a question whose cell lists several answers."""

    separator: Separator
    names: tuple[str, ...]

    def columns(self, question: str) -> dict[str, str]:
        """The name of each option's yes/no column, and the option."""
        return {f"{question}: {name}": name for name in self.names}


@dataclass(frozen=True)
class Coding:
    codes: tuple[str, ...] = ()  # these mean no answer, here and in a later file
    wordings: Wordings = ()
    options: Options | None = None
    options_role: Role = "profile"
    ends: tuple[int, int] | None = None  # of its full scale. Words count from 1, and no is 0.
    battery: str = ""  # the same for three or more items on one scale
    lacks_order: bool = False  # it has one, which only the user can give


PLAIN = Coding()
