"""What a table's columns are called in a sentence."""

from commensura.clustering.base.sentences import Naming
from commensura.clustering.tables.table import Table


def naming_in(table: Table) -> Naming:
    """By their labels. Any other name, such as a group's, stays as it is."""
    return lambda name: table[name].shown if name in table else name
