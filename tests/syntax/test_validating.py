import datetime

import pytest

from posture.findings import Source
from posture.syntax.models import Count, Entries, Id, Many, Prose
from posture.syntax.validating import BadValueError, Context, MistakesError, Model, field, validated
from posture.syntax.yaml_tree import load_documents


class Part(Model):
    name: Prose = field(description="")
    size: Count = field(0, description="")

    def check(self):
        if self.size > 9:
            raise BadValueError("too large", "shrink it", "size")


class Whole(Model):
    parts: Entries[Id, Part] = field({}, description="")
    spares: Many[Part] = field((), description="")
    note: Prose | None = field(None, description="")


def read(text):
    (tree,) = load_documents(Source("a.yaml", text))
    return validated(Whole, tree, Context(datetime.date(2026, 1, 1)))


def test_a_model_knows_what_was_written_but_compares_by_value():
    (part,) = read("spares: {name: A, size: 0}").spares
    assert (part.written, Part(name="A").written) == ({"name": "A", "size": 0}, {"name": "A"})
    assert {part} == {Part(name="A")}
    assert part.replaced(size=2).as_dict() == {"name": "A", "size": 2}
    assert part.size == 0


def test_every_mistake_is_gathered_in_the_order_of_the_fields():
    with pytest.raises(MistakesError) as caught:
        read("odd: 1\nnote: ~\nspares: [a, {name: A, size: 10}]\nparts: {Bad: {size: x}}")
    assert [(each.path, each.kind) for each in caught.value.mistakes] == [
        (("parts", "Bad"), "bad key"),
        (("parts", "Bad", "name"), "missing key"),
        (("parts", "Bad", "size"), "bad value"),
        (("spares", 0), "no mapping"),
        (("spares", 1), "bad value"),
        (("note",), "bad value"),
        (("odd",), "stray key"),
    ]
