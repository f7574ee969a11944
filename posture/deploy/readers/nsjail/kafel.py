"""Which system calls a Kafel seccomp policy lets through."""

import re
from collections import deque
from collections.abc import Iterator
from typing import Literal, NamedTuple

from posture.deploy.model.grants import Syscalls
from posture.deploy.parsing.digest import digest_of
from posture.findings import Span

_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_REFUSING = frozenset({"KILL", "KILL_PROCESS", "KILL_THREAD", "DENY", "ERRNO", "TRAP"})
_ALLOWING = frozenset({"ALLOW", "LOG"})
_DELEGATING = frozenset({"TRACE", "USER_NOTIF"})
_DEPTHS = {"{": 1, "(": 1, "[": 1, "}": -1, ")": -1, "]": -1}
_MOST_RULES = 20_000


class _Rule(NamedTuple):
    refuses: bool
    call: str
    condition: str


class _UnreadPolicyError(Exception):
    pass


def policy_grant(text: str, span: Span) -> Syscalls:
    words = re.findall(r"#?\w+|\S", _COMMENT.sub(" ", text))
    try:
        policy = _KafelPolicy(words)
    except (_UnreadPolicyError, IndexError, KeyError):
        reason = "its seccomp policy has a form that posture does not read"
        return Syscalls("unknown", frozenset({digest_of(words)}), reason=reason, span=span)
    if policy.default in _DELEGATING:
        reason = "its seccomp policy neither allows nor refuses by default"
        return Syscalls("unknown", frozenset({digest_of(words)}), reason=reason, span=span)
    sort: Literal["allowlist", "denylist"] = "allowlist" if policy.default in _REFUSING else "denylist"
    names = frozenset(policy.exceptions())
    if sort == "allowlist":
        reason = "its seccomp policy refuses every call that it does not list"
    elif names:
        reason = "its seccomp policy is a denylist: unlisted calls are allowed"
    else:
        return Syscalls("none", reason="its seccomp policy refuses no system call", span=span)
    return Syscalls(sort, names, reason=reason, span=span)


class _KafelPolicy:
    def __init__(self, words: list[str]) -> None:
        self.words = deque(words)
        self.constants: dict[str, str] = {}
        self.named: dict[str, list[_Rule]] = {}
        self.rules: list[_Rule] = []
        self.size = 0
        defaults = []
        while self.words:
            if self._skip("#define"):
                name = self.words.popleft()
                self.constants[name] = self.words.popleft()
            elif self._skip("DEFAULT"):
                defaults.append(self._action())
            elif self._skip("POLICY"):
                name, rules = self.words.popleft(), []
                self._expect("{")
                while not self._skip("}"):
                    rules += self._statement()
                self.named[name] = rules
            else:
                self.rules += self._statement()
        if len(defaults) > 1 or not (defaults or self.rules):
            raise _UnreadPolicyError
        self.default = defaults[0] if defaults else "KILL"

    def exceptions(self) -> Iterator[str]:
        """The calls that the default does not decide. Of several rules that match a call, the first wins."""
        earlier: dict[str, str] = {}
        decided = set()
        for rule in self.rules:
            if rule.call in decided:
                continue
            if rule.refuses == (self.default in _REFUSING):
                earlier[rule.call] = digest_of([earlier.get(rule.call), rule.condition])
            elif rule.condition or rule.call in earlier:
                yield f"{rule.call}(if {digest_of([rule.condition, earlier.get(rule.call)])[:6]})"
            else:
                yield rule.call
            if not rule.condition:
                decided.add(rule.call)

    def _statement(self) -> list[_Rule]:
        rules = self.named[self.words.popleft()] if self._skip("USE") else list(self._block(self._action()))
        self._skip(",")
        self.size += len(rules)
        if self.size > _MOST_RULES:
            raise _UnreadPolicyError
        return rules

    def _action(self) -> str:
        if (action := self.words.popleft()) not in _REFUSING | _ALLOWING | _DELEGATING:
            raise _UnreadPolicyError
        if self._skip("("):
            self.words.popleft()
            self._expect(")")
        return action

    def _block(self, action: str) -> Iterator[_Rule]:
        self._expect("{")
        while not self._skip("}"):
            words: list[str] = []
            depth = 0
            while depth or self.words[0] not in ",}":
                word = self.words.popleft()
                depth += _DEPTHS.get(word, 0)
                words.append(self.constants.get(word, word))
            self._skip(",")
            length = 4 if words[0] == "SYSCALL" else 1
            yield _Rule(action in _REFUSING, "".join(words[:length]), " ".join(words[length:]))

    def _skip(self, word: str) -> bool:
        return bool(self.words) and self.words[0] == word and bool(self.words.popleft())

    def _expect(self, word: str) -> None:
        if not self._skip(word):
            raise _UnreadPolicyError
