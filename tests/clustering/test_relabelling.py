from commensura.clustering.tables.reading.options import Reading
from tests.examples import blobs, source_of


def test_a_new_label_keeps_the_answers_and_a_new_filter_does_not():
    source = source_of(blobs(200))
    study = source.study(Reading())
    recipe = study.default_recipe()
    found = study.segment(recipe).partition
    labelled = Reading().with_column("a", label="Age")
    again = source.study(labelled).segment(recipe)
    assert again.partition is found
    assert again.space.table["a"].shown == "Age"
    assert len(source.study(labelled.with_filter("a > 0")).segment(recipe).partition.labels) < 200
