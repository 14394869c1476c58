"""What the commands say about a survey's answers, and the options that overrule it."""

import json

import pandas as pd

MEHR = "q,n\n" + "".join(f"{word},{n % 7}\n" for n, word in enumerate(["oft", "nie", "immer"] * 8))
CODED = "q,heard\n" + "1,A\n2,A;B\n3,B;C\n4,C\n5,A;C\n-99,B\n" * 4


def test_an_ordinal_whose_order_is_unknown_is_refused_until_it_is_given(run):
    refused = run("fit", MEHR, "--kind", "q=ordinal")
    assert (refused.exit_code != 0, "order of q cannot be told" in refused.output) == (True, True)
    assert '--order "q=LOW,...,HIGH"' in run("inspect", MEHR, "--kind", "q=ordinal").output
    assert run("fit", MEHR, "--order", "q=nie,oft,immer").exit_code == 0


def test_codes_are_named_with_their_undo_and_exported_as_typed(run):
    assert "--answers keep-codes" in run("fit", CODED, "--out", "out.csv").output
    exported = pd.read_csv("out.csv")
    assert (exported["q"].min(), exported["heard: B"].sum()) == (-99, 12)
    kept = json.loads(run("inspect", CODED, "--json", "--answers", "keep-codes").output)
    assert kept["columns"][0]["mean"] == -14
