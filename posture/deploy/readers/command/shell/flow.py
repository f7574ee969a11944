"""Follows a script's statements without running them. Nearly every branch is taken."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import NamedTuple

from tree_sitter import Node

from posture.deploy.model.facts import Doubt
from posture.deploy.parsing.digest import digest_of
from posture.deploy.parsing.settings import unread
from posture.deploy.readers.command.shell.expansion import Expander
from posture.deploy.readers.command.shell.syntax import Script, SimpleCommand
from posture.deploy.readers.command.shell.values import (
    Known,
    ScriptOffset,
    Unsettled,
    Value,
    derived,
    either,
    fingerprint,
    leading_items,
    leaves,
    possible_items,
    span_of,
)
from posture.findings import InputError

_SIMPLE = ("command", "variable_assignment", "variable_assignments", "declaration_command", "unset_command")
_ARITHMETIC_TARGET = re.compile(
    r"(?:\+\+|--)\s*([A-Za-z_]\w*)|\b([A-Za-z_]\w*+)\s*(?:\+\+|--|[-+*/%&|^<>]{0,2}=(?!=))"
)
_REDIRECTION = re.compile(r"(?:\d*|&|\{\w+\})([<>]++)(?!&)\|? ?(.+)")
_ENDING = re.compile(r"\b(?:exit|return|die|fail|fatal|abort)")
_MOST_UNROLLED = 64


class Snapshot(NamedTuple):
    variables: dict[str, Value]
    has_ended: bool
    """It has met `exit`, `return` or the like, so what follows does not see these values."""


class Context(NamedTuple):
    """What stands around a command, as text with the variables filled in."""

    guards: tuple[str, ...] = ()
    """The conditions under which it runs."""
    inputs: tuple[str, ...] = ()
    """The files, here-documents and earlier stages of a pipeline that it reads."""
    outputs: tuple[str, ...] = ()
    """The files that it writes to."""
    may_fail: bool = False
    """The script goes on if it fails, as with `|| true`."""
    step: int = 0
    """In a workflow, the step that it is part of."""


class Follower(Expander):
    """Subclasses say what a simple command does."""

    def __init__(self, script: Script, given: Mapping[str, str], *, for_digest: bool) -> None:
        super().__init__(given, for_digest=for_digest)
        self.context = Context()
        self.locals: list[dict[str, Value | None]] = []
        """For each function that is running, the values that its local variables hide."""
        self.misread_texts: dict[ScriptOffset, str] = {}
        self.script = script
        self.limit = len(script.text)
        self.has_ended = False
        self.functions: dict[str, list[tuple[Script, Node]]] = {}
        self.jumps: dict[str, list[Snapshot]] = {}
        """Those that wait for the end of the function, and of the loop, if there is one."""
        self.doubts: dict[ScriptOffset, Doubt] = {}
        """About all that follows."""
        self.misreadings: dict[ScriptOffset, Doubt] = {}

    @abstractmethod
    def run_command(self, command: SimpleCommand, place: ScriptOffset) -> None: ...

    def run(self, node: Node) -> None:
        place = self.script.place(node)
        self.spend(1, place)
        if node.type in _SIMPLE and not self._is_arithmetic(node):
            self._simple(node, place)
        elif self._is_arithmetic(node):
            self.forget_numbers(self.script.written(node), place)
            self._children(node)
        else:
            _STATEMENTS.get(node.type, Follower._children)(self, node)

    def doubt(self, place: ScriptOffset, content: object, reason: str) -> None:
        self.doubts.setdefault(place, unread("part of the script", content, span_of(place), reason))

    def misread(self, place: ScriptOffset, text: str) -> None:
        """What is misread in one place can change the meaning of any other, so it concerns every call."""
        reason = "posture cannot parse part of the script"
        self.misreadings.setdefault(place, unread("part of the script", "", span_of(place), reason))
        self.misread_texts[place] = text

    def forget_numbers(self, arithmetic: str, place: ScriptOffset) -> None:
        for found in _ARITHMETIC_TARGET.finditer(arithmetic):
            name = found[1] or found[2]
            [unsettled] = derived(name, place, arithmetic.split())
            assert isinstance(unsettled, Unsettled)
            self.variables[name] = (unsettled._replace(splits=False, is_number=True),)

    def snapshot(self, place: ScriptOffset) -> Snapshot:
        self.spend(len(self.variables) // 256, place)
        return Snapshot(dict(self.variables), self.has_ended)

    def restore(self, snapshot: Snapshot) -> None:
        self.variables, self.has_ended = dict(snapshot.variables), snapshot.has_ended

    def join(self, ends: Sequence[Snapshot], condition: str, place: ScriptOffset) -> None:
        """Goes on with what any of these ways through the script may have left."""
        live = [each.variables for each in ends if not each.has_ended]
        self.has_ended, live = not live, live or [each.variables for each in ends]
        self.spend(len(live) * len(live[0]) // 64, place)
        changed = {
            name: None for each in live[1:] for name, value in each.items() if live[0].get(name) is not value
        }
        changed |= {name: None for each in live[1:] for name in sorted(live[0].keys() - each.keys())}
        self.variables = {}
        options = {
            name: [each[name] if name in each else self.lookup(name, place) for each in live]
            for name in changed
        }
        self.variables = dict(live[0])
        for name, values in options.items():
            self.assign(name, either(values, condition), place)

    def one_of(self, ways: Sequence[Callable[[], object]], condition: str, place: ScriptOffset) -> None:
        start, ends = self.snapshot(place), list[Snapshot]()
        for way in ways:
            self.restore(start)
            way()
            ends.append(self.snapshot(place))
        self.join(ends, condition, place)

    @contextmanager
    def landing(self, jump: str, place: ScriptOffset) -> Iterator[None]:
        """Where `return` or `break` leads."""
        outer, self.jumps[jump] = self.jumps.get(jump), []
        yield
        if taken := self.jumps.pop(jump):
            self.join([*taken, self.snapshot(place)], jump, place)
        if outer is not None:
            # `break 2` leaves the outer loop too.
            self.jumps[jump] = outer + taken * (jump == "break")

    @contextmanager
    def subshell(self, place: ScriptOffset) -> Iterator[None]:
        start, jumps, functions = self.snapshot(place), self.jumps, dict(self.functions)
        self.jumps = {jump: [] for jump in jumps}
        yield
        self.restore(start)
        self.jumps = jumps
        self.functions |= functions

    @contextmanager
    def within(self, context: Context) -> Iterator[None]:
        outer, self.context = self.context, context
        yield
        self.context = outer

    def _under(self, *guards: str) -> AbstractContextManager[None]:
        return self.within(self.context._replace(guards=(*self.context.guards, *guards)))

    def _text(self, *nodes: Node) -> str:
        return " ".join(self.filled_in(self.script.written(n), self.script.place(n)) for n in nodes)

    def _plain_words(self, *nodes: Node) -> str:
        """Return text by which to decide a branch. Only a function's branches are, as it has many uses."""
        is_plain = not any(re.search(r"['\\]", self.script.written(each)) for each in nodes)
        is_exact = "nocasematch" not in self.script.text
        return self._text(*nodes) if self.locals and is_plain and is_exact and not self.for_digest else ""

    def _outcome(self, *test: Node) -> bool | None:
        """Return the result of a comparison of two plain words, and None for any other test."""
        found = re.fullmatch(r"\[ (\w[\w-]*) (!?)= (\w[\w-]*) \]", self._plain_words(*test))
        return (found[1] == found[3]) != bool(found[2]) if found else None

    def _is_arithmetic(self, node: Node) -> bool:
        first = node.child(0) if node.child_count else None
        return first is not None and first.type in ("((", "$((", "$[")

    def _condition(self, *nodes: Node | None) -> str:
        return digest_of([self.origins(self.script.written(n), self.script.place(n)) for n in nodes if n])

    def _simple(self, node: Node, place: ScriptOffset) -> None:
        try:
            command = self.script.command_at(node.start_byte, self.limit)
        except InputError:
            self.misread(place, self.script.written(node))
            return
        with self.within(self._redirected(node)):
            self.run_command(command, place)
        left = self.script.text[command.end : node.end_byte].strip()
        if left and not left.startswith("#"):
            self.misread(place, left)

    def _children(self, node: Node) -> None:
        self._in_order(node.children)

    def _in_order(self, nodes: Sequence[Node]) -> None:
        for index, node in enumerate(nodes):
            if index + 1 < len(nodes) and nodes[index + 1].type == "&":
                with self.subshell(self.script.place(node)):
                    self.run(node)
            elif node.is_named:
                self.run(node)

    def _subshell(self, node: Node) -> None:
        limit = self.limit
        self.limit = node.end_byte - 1 if node.children[-1].type == "`" else limit
        with self.subshell(self.script.place(node)):
            self._children(node)
        self.limit = limit

    def _pipeline(self, node: Node) -> None:
        place = self.script.place(node)
        *first, last = node.named_children
        inputs = self.context.inputs
        for stage in first:
            with self.subshell(place), self.within(self.context._replace(inputs=inputs, outputs=())):
                self.run(stage)
            inputs += (f"({self._text(stage)})",)
        # Some shells run the last stage in the script's own process.
        with self.within(self.context._replace(inputs=inputs)):
            self.one_of([lambda: None, lambda: self.run(last)], "pipeline", place)

    def _redirected_statement(self, node: Node) -> None:
        body = node.child_by_field_name("body")
        with self.within(self._redirected(node)):
            self._in_order([body] if body else [])
        # The grammar puts the rest of a line, such as `| sh`, inside its here-document.
        with self.within(self._redirected(node)._replace(outputs=self.context.outputs)):
            self._in_order([each for each in node.children if each != body])

    def _redirected(self, node: Node) -> Context:
        inputs, outputs = list(self.context.inputs), list(self.context.outputs)
        pending = node.children_by_field_name("redirect") or [
            each for each in node.children if each.type == "herestring_redirect"
        ]
        for each in pending:
            if each.type == "heredoc_redirect":
                pending += each.children_by_field_name("redirect")
                body = "".join(self.script.written(n) for n in each.children if n.type == "heredoc_body")
                lines = (self.filled_in(line, self.script.place(each)) for line in body.split("\n"))
                inputs.append("\n".join(["<", *filter(None, lines)]))
            elif found := _REDIRECTION.fullmatch(self._text(each)):
                (inputs if "<" in found[1] else outputs).append(found[2])
        return self.context._replace(inputs=tuple(inputs), outputs=tuple(outputs))

    def _function_definition(self, node: Node) -> None:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if name and body:
            known = self.functions.get(self.script.written(name), [])
            # A definition may stand in a branch, so an earlier one still counts.
            self.functions[self.script.written(name)] = list(dict.fromkeys([*known, (self.script, body)]))

    def _list(self, node: Node) -> None:
        """`a && b || c`: each runs after those before it that succeeded, or that failed."""
        place, steps = self.script.place(node), list[Node]()
        while node.type == "list":
            node, *rest = (each for each in node.children if each.type != "comment")
            steps[:0] = rest
        waiting: dict[str, list[Snapshot]] = {"&&": [], "||": []}
        condition, guards = "", list[str]()
        for index, (operator, step) in enumerate(
            zip([None, *steps[::2]], [node, *steps[1::2]], strict=False)
        ):
            if operator is not None and waiting.get(operator.type):
                self.join(waiting[operator.type], condition, place)
                waiting[operator.type] = []
            if operator is not None and operator.type == "||":
                guards = [negated(" && ".join(guards))]
            later, outcome = steps[2 * index :], self._outcome(step)
            may_fail = any(each.type == "||" for each in later) and not _ENDING.search(
                self.script.written(later[-1])
            )
            with self._under(*guards), self.within(self.context._replace(may_fail=may_fail)):
                self.run(step)
            guards.append(self._text(step))
            end = self.snapshot(place)
            waiting["&&"].append(end._replace(has_ended=end.has_ended or outcome is False))
            if step.type != "variable_assignment" or re.search(r"\$\(|`", self.script.written(step)):
                waiting["||"].append(end._replace(has_ended=end.has_ended or outcome is True))
                condition = digest_of([condition, operator and operator.type, self._condition(step)])
        self.join(
            [*waiting["||"], *waiting["&&"]], digest_of([condition, steps[0].type if steps else ""]), place
        )

    def _if_statement(self, node: Node) -> None:
        place, ends, conditions = self.script.place(node), list[Snapshot](), list[str]()
        later = [each for each in node.children if each.type in ("elif_clause", "else_clause")]
        earlier: list[str] = []
        for clause in [
            [each for each in node.children if each not in later],
            *(each.children for each in later),
        ]:
            then = next((index for index, each in enumerate(clause) if each.type == "then"), 0)
            test = [each for each in clause[:then] if each.is_named]
            with self._under(*map(negated, earlier)):
                self._in_order(clause[:then])
            conditions.append(self._condition(*test))
            otherwise, outcome = self.snapshot(place), self._outcome(*test)
            own = [self._text(*test)] if test else []
            self.has_ended |= outcome is False
            with self._under(*map(negated, earlier), *own):
                self._in_order(clause[then:])
            ends.append(self.snapshot(place))
            self.restore(otherwise)
            self.has_ended |= outcome is True
            earlier += own
        has_else = bool(later) and later[-1].type == "else_clause"
        self.join(ends if has_else else [*ends, self.snapshot(place)], digest_of(conditions), place)

    def _case_statement(self, node: Node) -> None:
        place, items = self.script.place(node), [each for each in node.children if each.type == "case_item"]
        self._in_order([each for each in node.children if each.type != "case_item"])
        patterns = [pattern for item in items for pattern in item.children_by_field_name("value")]
        subject = node.children_by_field_name("value")
        condition, text, chosen = (
            self._condition(*subject),
            self._text(*subject),
            self._chosen(subject, items),
        )
        paths = self._text(*(each for each in patterns if "/" in self.script.written(each)))
        starts, ends = [self.snapshot(place)], list[Snapshot]()
        for item in items:
            self.join(starts, condition, place)
            self.has_ended |= chosen not in (None, item)
            own = self._text(*item.children_by_field_name("value"))
            guard = f"{text} in {f'* but {paths}' if own == '*' and paths else own}"
            with self._under(*([] if item == chosen else [guard])):
                self._children(item)
            ends.append(self.snapshot(place))
            if item.children[-1].type in (";&", ";;&"):
                starts.append(ends[-1])
        has_default = any(self.script.written(each) == "*" for each in patterns)
        self.join(ends if has_default or chosen else [starts[0], *ends], condition, place)

    def _chosen(self, subject: list[Node], items: list[Node]) -> Node | None:
        """Return the item of a `case` that a plain word selects, if nothing else can run."""
        word = self._plain_words(*subject)
        for item in items if re.fullmatch(r"[\w-]+", word) else ():
            patterns = [
                self.script.written(each).strip("\"'") for each in item.children_by_field_name("value")
            ]
            is_plain = all(re.fullmatch(r"[\w-]+", each) for each in patterns)
            is_default = self.script.written(item).startswith("*)")
            if not (is_plain or is_default) or item.children[-1].type in (";&", ";;&"):
                break
            if is_default or word in patterns:
                return item
        return None

    def _for_statement(self, node: Node) -> None:
        place, body = self.script.place(node), node.child_by_field_name("body")
        variable, written = node.child_by_field_name("variable"), node.children_by_field_name("value")
        name, values = self.script.written(variable) if variable else "", self.lookup("@", place)
        if written:
            words = self.script.command_at(written[0].start_byte, self.limit).words
            values = tuple(piece for word in words for piece in self.words(word))
        items, rest = leading_items(values)

        def once(value: Value) -> None:
            self.assign(name, value, place)
            self._in_order([body] if body else [])

        more = [] if self.for_digest else possible_items(rest)
        if (
            (rest and not more)
            or len(items) + len(more) > _MOST_UNROLLED
            or node.children[0].type == "select"
        ):
            is_open = not any(isinstance(each, Known) and each.text for each in leaves(values))
            other = (Unsettled(name, place),) if is_open else derived(name, place, fingerprint(values))
            self._repeat(lambda: once(other), place)
            return
        with self.landing("break", place):
            for item in items:
                with self.landing("break", place):
                    once(item)
            for item in more:
                self._repeat(partial(once, item), place)

    def _while_statement(self, node: Node) -> None:
        self._repeat(lambda: self._children(node), self.script.place(node))

    def _c_style_for_statement(self, node: Node) -> None:
        place, body = self.script.place(node), node.child_by_field_name("body")
        self.forget_numbers(self.script.text[node.start_byte : (body or node).start_byte], place)
        self._repeat(lambda: self._in_order([body] if body else []), place)

    def _repeat(self, body: Callable[[], None], place: ScriptOffset) -> None:
        """Two rounds. A variable that still takes on new text in the second may hold anything."""

        def one_round() -> None:
            with self.landing("break", place):
                body()

        self.one_of([lambda: None, one_round], "loop", place)
        first = self.snapshot(place)
        one_round()
        second = self.snapshot(place)
        self.restore(first)
        for name, value in second.variables.items():
            earlier = self.lookup(name, place)
            if value is not earlier and _texts(value) - _texts(earlier):
                self.assign(name, either([earlier, derived(name, place, fingerprint(value))], "loop"), place)


_STATEMENTS: dict[str, Callable[[Follower, Node], None]] = {
    **dict.fromkeys(("subshell", "command_substitution", "process_substitution"), Follower._subshell),
    "pipeline": Follower._pipeline,
    "redirected_statement": Follower._redirected_statement,
    "function_definition": Follower._function_definition,
    "list": Follower._list,
    "if_statement": Follower._if_statement,
    "case_statement": Follower._case_statement,
    "for_statement": Follower._for_statement,
    "while_statement": Follower._while_statement,
    "c_style_for_statement": Follower._c_style_for_statement,
}


def negated(condition: str) -> str:
    return condition.removeprefix("! ") if condition.startswith("! ") else f"! {condition}"


def _texts(value: Value) -> set[str]:
    return {each[0] for each in leaves(value) if each and each[0]}
