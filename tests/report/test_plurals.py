import pytest

from posture.deploy.compare.gain import Gain
from posture.diff.reports import _readable
from posture.report.changes import _gain_words
from posture.text import Plural


@pytest.mark.parametrize(("label", "verb"), [(Plural("its labels"), "were"), ("its Dockerfile", "was")])
def test_a_label_carries_its_number(label, verb):
    gain = Gain("setting", None, "added", None, False, (), what=label)
    assert _gain_words(_readable(gain), str) == f"{label} {verb} added"
