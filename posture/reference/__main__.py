"""`python -m posture.reference [FOLDER]` writes the manual's reference pages."""

import argparse
from pathlib import Path

from posture.reading.writing import write_text
from posture.reference.pages import reference_pages


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m posture.reference", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("docs"), help="default: docs")
    folder = parser.parse_args().folder
    for path, text in reference_pages().items():
        write_text(folder / path, text)


if __name__ == "__main__":
    main()
