import json


def test_a_member_of_a_group_may_have_an_equals_sign_in_its_name(run):
    rows = "".join(f"{n * 7 % 31},{n * 5 % 17},{n * 3 % 11}\n" for n in range(30))
    result = run(
        "fit",
        "Visits >= 5 min,Spend,Age\n" + rows,
        "--group",
        "Use=Visits >= 5 min,Spend",
        "--json",
    )
    assert "Use" in json.loads(result.stdout)["shares"]
