import pytest

from commensura.clustering.base.wording import shortened


@pytest.mark.parametrize(
    ("name", "most", "expected"),
    [
        ("I compare prices before I buy", 29, "I compare prices before I buy"),
        ("I compare prices before I buy", 22, "I compare… I buy"),
        ("Number of visits to the shop in 2024", 24, "Number of… in 2024"),
        ("total_spend_on_wine_last_year", 20, "total…last_year"),
        ("NumberOfCatalogPurchasesOnline", 20, "NumberOf…Online"),
        ("Friendly staff matter more…", 20, "Friendly staff…"),
        ("Kundenzufriedenheitsindex", 12, "Kunde…sindex"),
    ],
)
def test_a_name_is_cut_between_words_where_it_has_them(name, most, expected):
    assert shortened(name, most) == expected


def test_no_cut_is_longer_than_its_room():
    for name in ("a b c d e f g h i j k l m", "one Donaudampfschifffahrt", "Donaudampfschiff x…"):
        assert all(len(shortened(name, most)) <= most for most in range(4, 30))
