from commensura.clustering.explaining.description import describe
from commensura.clustering.results.choices import Choices, analysis_for
from commensura.sample_data import sample_survey


def test_a_card_does_not_list_a_question_beside_its_own_scale():
    source = sample_survey()
    reading = source.first_reading
    thrift = [name for name in source.study(reading).default_columns if name.startswith("Thrift")]
    formula = "MEAN({})".format(", ".join(f'SCORE("{name}")' for name in thrift))
    study = source.study(reading.with_derived("Thrift", formula))
    described = describe(study, analysis_for(study, None, Choices(use=["Thrift", "Age"], k=3)))
    leading = [each for segment in described.segments for each in segment.leading]
    titles = [title for each in leading for title in (each.title, *each.repeats)]
    assert "Thrift" in titles
    assert not [title for title in titles if title.startswith("Thrift:")]
