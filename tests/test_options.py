import pytest

import tracer
from tracer.options import options_of


@pytest.mark.parametrize(
    ("algorithm", "option", "typed", "share"),
    [
        ("apriori", "min_support", "60%", 0.6),
        ("apriori", "min_confidence", "57 ％", 0.57),
        ("c45", "confidence", "2.5%", 0.025),
        ("c45", "holdout", "30%", 0.3),
    ],
)
def test_a_share_may_be_typed_as_a_percentage(algorithm, option, typed, share):
    assert options_of(getattr(tracer, algorithm))[option].parse(typed) == share


@pytest.mark.parametrize(("option", "typed"), [("min_confidence", "160%"), ("min_count", "2%")])
def test_a_percentage_is_no_count_and_stays_in_range(option, typed):
    with pytest.raises(tracer.TracerError, match=f"{option} cannot be '{typed}'"):
        options_of(tracer.apriori)[option].parse(typed)
