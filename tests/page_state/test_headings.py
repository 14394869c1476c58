from commensura.components.grid import definition
from tests.examples import table_of


def test_a_heading_gives_its_unit_once():
    table = table_of("Income (£),Spend,Visits\n10,£5,1\n20,£7,4\n45,£9,8\n")
    headings = [definition("c", column)["headerName"] for column in table.columns]
    assert headings == ["Income (£)", "Spend (£)", "Visits"]
