"""Limits count what a file becomes in memory, before it gets there."""

from tests.examples import table_of


def test_a_table_knows_what_it_holds():
    table = table_of("note,spend\n" + f"{'x' * 1000},12\n" * 1000)
    # Each cell has its text, a 4-byte offset and an 8-byte value.
    assert table.bytes_held == 1000 * (1000 + 2 + 2 * 12)
