"""python -m fuzz.run TARGET [libFuzzer's arguments]"""

import pkgutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["posture"]):
    from fuzz.targets import TARGETS, seeds
    from posture.deploy.formats import FORMATS
    from posture.findings import InputError

    # The readers are imported on first use, which would be too late to instrument them.
    for each in FORMATS.values():
        pkgutil.resolve_name(f"posture.deploy.readers.{each.reader}")


def main(target="", *arguments):
    if target not in TARGETS:
        sys.exit(f"name a target: {', '.join(TARGETS)}")

    def test_one_input(data):
        with suppress(InputError):
            TARGETS[target](data)

    with tempfile.TemporaryDirectory(prefix="posture-fuzz-") as corpus:
        for number, seed in enumerate(seeds(target)):
            Path(corpus, str(number)).write_text(seed, encoding="utf-8")
        inputs = [] if any(not argument.startswith("-") for argument in arguments) else [corpus]
        atheris.Setup([sys.argv[0], "-timeout=5", "-rss_limit_mb=1024", *arguments, *inputs], test_one_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
