import dataclasses
import re

from posture.view import model
from tests.support import REPOSITORY


def test_the_manual_lists_exactly_the_keys_of_the_json():
    manual = (REPOSITORY / "docs/publishing.md").read_text(encoding="utf-8")
    table = manual.partition("| Object | Keys |")[2].partition("\n\n")[0]
    objects = filter(dataclasses.is_dataclass, vars(model).values())
    keys = {field.name.removesuffix("_") for each in objects for field in dataclasses.fields(each)}
    keys.add("checksum")
    assert set(re.findall(r"`(\w+)`", re.sub(r"\(.*?\)|^\|[^|]*", "", table, flags=re.MULTILINE))) == keys
