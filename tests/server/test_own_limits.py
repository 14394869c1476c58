"""Servers in one process each keep their own limits."""

import csv

from commensura.components.dashboard import build_app
from commensura.server.store import Store
from tests.examples import source_of, table_of
from tests.server.conftest import join

ROWS = 100_002
PAST_A_ROOMS_LIMIT = "a,b\n" + "1,2\n3,5\n" * (ROWS // 2)


def test_a_room_and_a_private_server_keep_their_own_limits(open_room):
    private = build_app(Store()).server.test_client()
    private.get("/")
    address, link = open_room()
    participant = join(link)

    refused = participant.post(address + "api/upload", data=PAST_A_ROOMS_LIMIT).json()
    assert "limit of 100,000 rows" in refused["error"]
    assert "limit of 25 MB" in participant.get(address + "_dash-layout").text

    assert "table" in private.post("/api/upload", data=PAST_A_ROOMS_LIMIT).json
    assert "limit of 1,000 MB" in private.get("/_dash-layout").text
    assert table_of(PAST_A_ROOMS_LIMIT).rows == ROWS


def test_the_hosts_own_file_can_be_read_again_in_a_room(open_room):
    source = source_of(PAST_A_ROOMS_LIMIT)
    open_room(source)
    assert source.study(source.first_reading.but(header_row=1)).table.rows == ROWS


def test_a_long_cell_is_read_and_the_csv_module_keeps_its_limit():
    table = table_of(f"id,note,n\n1,a,2\n2,b,3\n3,{'x' * 140_000}\n4,c,5\n")
    assert len(table["note"].cell(2)) == 140_000
    assert csv.field_size_limit() == 131_072
