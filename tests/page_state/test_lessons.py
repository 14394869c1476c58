"""Each lesson's claims, asserted against the engine."""

import re
from itertools import pairwise

import pytest

from commensura.clustering.methods.kmeans.lloyd import turns_from
from commensura.clustering.robustness.groups import groups_job
from commensura.clustering.scaling.scalers import SCALERS
from commensura.page_state.lessons import figures
from commensura.page_state.lessons.catalogue import LESSONS, bank, caviar, child, galaxy, spender
from commensura.page_state.lessons.playing import facts_of, state_at, words_of


def results(name):
    states = [state_at(name, step, True) for step in range(len(LESSONS[name].steps))]
    return [facts_of(state.study_of(LESSONS[name].source), state) for state in states]


def test_hand_gives_two_clusters_the_opposite_two_then_a_tie():
    steps = results("hand")
    assert [each.groups for each in steps[:2]] == [
        "A and B against C and D",
        "A and C against B and D",
    ]
    assert [each.now.partition.tied for each in steps] == [False, False, True, True]


def test_caviar_looks_wrong_only_on_stretched_axes():
    raw, _, ranged = results("caviar")
    assert (raw.groups, ranged.groups) == ("A, B and C against D", "A and B against C and D")
    assert raw.distance("B", "C") < raw.distance("C", "D")
    assert ranged.distance("B", "C") > ranged.distance("C", "D")
    assert ranged.rate(caviar.CAVIAR, caviar.BREAD) == pytest.approx(5)


def test_only_the_first_caviar_step_has_unequal_axes():
    stretched = [
        (name, at)
        for name, each in LESSONS.items()
        for at, step in enumerate(each.steps)
        if step.stretched
    ]
    assert stretched == [("caviar", 0)]


def test_the_price_of_a_child_decides_who_is_nearest():
    steps = results("child")
    assert [(child.price(each), each.nearest_to_first) for each in steps] == [
        ("£9,459", "C"),
        ("£37,836", "B"),
        ("£8,333", "C"),
    ]
    assert child.tipping_price(steps[0]) == "£25,000"


def test_z_scores_destroy_the_galaxy():
    raw, *_, scaled = results("galaxy")
    assert raw.k >= 6
    assert raw.span(galaxy.EAST) / raw.span(galaxy.UP) == pytest.approx(100, rel=0.1)
    assert (raw.agreement("Clump") > 0.97, scaled.agreement("Clump") < 0.6) == (True, True)


def test_a_category_is_nothing_and_then_everything():
    steps = results("flat")
    assert [round(each.agreement("Home"), 1) for each in steps] == [0, 0, 1]
    assert [each.comparison.moved for each in steps] == [0, 0, 60]


def test_no_linear_scaler_cures_the_big_spender_but_a_cap_a_log_or_ranks_do():
    plain, robust, capped, logged = results("spender")
    assert plain.smallest == robust.smallest == 1
    agreement = {
        name: plain.under(spender.STANDARD.but(scaler=name)).agreement("Type") for name in SCALERS
    }
    assert [name for name, each in agreement.items() if each > 0.65] == ["rank"]
    assert min(capped.agreement("Type"), logged.agreement("Type")) > 0.95


def test_k_means_only_descends_and_a_bad_start_sticks():
    first, second, good, bad, elbow = results("steps")
    best = good.before.now.partition.objective
    turns = turns_from(
        good.now.space.coordinates, good.now.weights, LESSONS["steps"].steps[0].start
    )
    assert all(later.objective < earlier.objective for earlier, later in pairwise(turns))
    assert (first.now.segments == second.now.segments).all()
    assert (turns[2].labels != turns[1].labels).any()
    assert good.now.partition.objective == pytest.approx(best)
    assert bad.now.partition.objective > 1.5 * best
    assert figures.elbow_at(elbow) == elbow.k - 1 == 4


def test_the_banks_segments_are_useful_only_once_capped():
    raw, capped, *_ = results("bank")
    assert (raw.smallest < 5, bank.shares(raw)[-1] > 0.5) == (True, True)
    assert {verdict for _, verdict in figures.size_verdicts(capped).values()} == {"fine"}
    incomes = figures.means(capped, bank.INCOME)
    assert max(incomes, key=incomes.get) == bank.banks_elsewhere(capped)


def test_only_the_mixture_finds_the_streaks_and_it_ignores_weights():
    *round_ones, mixture, stretched = results("shapes")
    assert max(each.agreement("Habit") for each in round_ones) < 0.4
    assert (mixture.agreement("Habit") > 0.97, stretched.comparison.moved) == (True, 0)


def test_directed_segments_explain_more_of_the_outcome():
    explained = results("question")[-1].explained
    assert explained.directed > 0.4 > 0.2 > explained.undirected


def test_only_the_blob_control_tells_a_firm_cut_from_groups():
    steps = results("nothing")
    beaten = [
        [
            name
            for name, control in each.controls.trials.items()
            if each.controls.real.silhouette > control.silhouette + 0.05
        ]
        for each in steps
    ]
    assert beaten == [[], ["shuffled"], ["shuffled", "blob"]]
    answers = [groups_job(each.study, each.now).result().answer for each in steps]
    assert answers == ["not found", "not found", "found"]
    assert steps[1].firmness.mean > 0.9


def test_scaling_recovers_the_cultivars():
    raw, scaled, _ = results("wine")
    assert (raw.agreement("Cultivar"), scaled.agreement("Cultivar")) == (0.37, 0.9)
    assert words_of("wine", 2)[1].endswith("Now try your own file.")


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_no_number_is_typed_into_a_lessons_words(lesson):
    for words in (each for step in lesson.steps for each in (step.ask, step.tell)):
        parts = [words] if isinstance(words, str) else words.__code__.co_consts
        texts = [each for each in parts if isinstance(each, str)]
        assert [
            text for text in texts if re.search(r"\d", text) and not re.fullmatch(r"\.\df", text)
        ] == []
