"""The `--from` option of `init` and `diff`, and the options that follow it."""

import argparse
from typing import Any

from posture.cli.options import variable_argument
from posture.deploy.formats import FORMATS
from posture.deploy.naming import TypedLayer
from posture.files.disk import from_native
from posture.findings import InputError


class ForALayer(argparse.Action):
    """Stores an option with the `--from` before it, or with the first if none came before."""

    def __call__(self, _: object, args: argparse.Namespace, value: Any, option: str | None = None) -> None:
        layers = args.layers = args.layers or [TypedLayer()]
        if self.dest == "words" and layers[-1].words:
            layers.append(TypedLayer())
        if self.dest == "variables":
            layers[-1].variables.update([value])
            return
        if getattr(layers[-1], self.dest):
            args.repeated = option
        setattr(layers[-1], self.dest, value)


def add_layers(parser: argparse.ArgumentParser, purpose: str) -> argparse._ArgumentGroup:
    parser.set_defaults(layers=None, repeated=None)
    group = parser.add_argument_group(
        "deployment files",
        "Repeat --from for nested sandboxes, innermost first. The others follow their --from.",
    )
    group.add_argument(
        "--from",
        dest="words",
        action=ForALayer,
        nargs="+",
        metavar=("FORMAT", "FILE"),
        type=from_native,
        help=f"{purpose}. Leave FORMAT out if the file makes it plain. It is one of: {', '.join(FORMATS)}.",
    )
    group.add_argument(
        "--target",
        action=ForALayer,
        metavar="T",
        type=from_native,
        help="a service, job, unit or Kind/name[/container]",
    )
    group.add_argument(
        "--var",
        dest="variables",
        action=ForALayer,
        metavar="NAME=VALUE",
        type=variable_argument,
        help="the value of a placeholder, but never a secret; may be repeated",
    )
    group.add_argument(
        "--between",
        action=ForALayer,
        nargs=2,
        metavar=("FIRST", "LAST"),
        type=from_native,
        help="for opaque: only the lines between these two texts count",
    )
    return group


def layers_of(args: argparse.Namespace) -> list[TypedLayer]:
    """Return each `--from`, or raise InputError for an option that has none to go with."""
    first, *others = args.layers or [TypedLayer()]
    given = {
        "--target": first.target is not None,
        "--var": first.variables,
        "--between": first.between,
        "--watch": first.watch,
    }
    for option, is_given in given.items():
        if is_given and not first.words:
            raise InputError(f"`{option}` goes with a config, but there is none", "add `--from FILE`")
    if args.repeated and others:
        raise InputError(
            f"`{args.repeated}` is given twice for one `--from`", "put each after the files that it goes with"
        )
    return [first, *others] if first.words else []
