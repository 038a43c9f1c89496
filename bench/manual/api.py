"""The page of the Python API, from the package's signatures and docstrings."""

import ast
import dataclasses
import inspect
import itertools
import re
import textwrap
from dataclasses import dataclass
from typing import Any

import feelbench as fb
from checkout import ROOT
from manual.numbers import table

PAGE = ROOT / "docs" / "reference" / "python.md"
_STUB = ROOT / "python" / "feelbench" / "_native.pyi"
_CONTROLLERS_STUB = _STUB.with_name("controllers.pyi")
_RETURNED_BY_WORLD = ("Body", "BodyState", "Contact", "Hinge", "Level", "LevelObject", "RayHit")
_MADE_BY_USERS = ("benchmark.Method", "Env", "MatchEnv", "Part", "Seat", "VectorEnv", "World")
_WIDEST_SIGNATURE = 88


@dataclass(frozen=True)
class Member:
    name: str
    help: str
    signature: str | None = None
    """None for an attribute."""


def public_objects() -> dict[str, Any]:
    returned = {name: getattr(fb._native, name) for name in _RETURNED_BY_WORLD}
    own = {name: getattr(fb, name) for name in fb.__all__}
    for name in ("controllers", "benchmark"):
        module = own.pop(name)
        own |= {f"{name}.{it}": getattr(module, it) for it in module.__all__}
    return {name: it for name, it in own.items() if callable(it)} | returned


def _is_native(value: Any) -> bool:
    return bool(value.__module__ in ("feelbench._native", "feelbench.controllers"))


def _definition_of(value: Any) -> Any:
    """pybind11's classes have no source, so theirs is the stub's."""
    stub = _CONTROLLERS_STUB if value.__module__ == "feelbench.controllers" else _STUB
    source = stub.read_text() if _is_native(value) else textwrap.dedent(inspect.getsource(value))
    return next(it for it in ast.parse(source).body if getattr(it, "name", "") == value.__name__)


def _signature_of(function: ast.FunctionDef) -> str:
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return re.sub(r"^(self|cls)(, (/, )?)?", "", ast.unparse(function.args))


def _help_of(value: Any) -> str:
    """pybind11 starts a method's docstring with its signature."""
    signatures = r"(?m)^((\d\. )?\w+\((self: |\*args).*|Overloaded function\.)\s*"
    return re.sub(signatures, "", inspect.cleandoc(value.__doc__ or "")).strip()


def members_of(kind: type) -> list[Member]:
    """The public attributes and methods that the class itself defines."""
    members = []
    for node, following in itertools.pairwise([*_definition_of(kind).body, None]):
        if isinstance(node, ast.FunctionDef):
            value = getattr(kind, node.name)
            signature = None if isinstance(value, property) else _signature_of(node)
            members.append(Member(node.name, _help_of(value), signature))
        elif isinstance(node, ast.AnnAssign) and (name := ast.unparse(node.target)) != "spec":
            text = getattr(getattr(following, "value", None), "value", "")
            is_documented = isinstance(following, ast.Expr)
            below = inspect.cleandoc(text) if is_documented else ""
            members.append(
                Member(name, _help_of(getattr(kind, name)) if _is_native(kind) else below)
            )
    return [it for it in dict.fromkeys(members) if not it.name.startswith("_")]


def _markdown_of(docstring: str) -> str:
    prose, _, returns = docstring.partition("\n\nReturns:\n")
    prose, _, arguments = prose.partition("\n\nArgs:\n")
    entries = re.findall(r"(?ms)^    (\w+): (.*?)(?=^    \w+: |\Z)", arguments)
    rows = [[f"`{name}`", " ".join(text.split())] for name, text in entries]
    parts = [prose, table(["Argument", "Meaning"], rows) if rows else ""]
    parts.append(returns and f"**Returns.** {textwrap.dedent(returns)}")
    return "\n\n".join(filter(None, parts))


def _call(name: str, signature: str) -> str:
    quoted = signature.replace("'", '"')
    text = textwrap.fill(f"{name}({quoted})", _WIDEST_SIGNATURE, subsequent_indent="    ")
    return f"```py\n{text}\n```"


def _class_parts(name: str, kind: type) -> list[str]:
    is_made_by_users = name in _MADE_BY_USERS or name.startswith("controllers.")
    starts = (it for it in _definition_of(kind).body if getattr(it, "name", "") == "__init__")
    parts = [_call(f"fb.{name}", _signature_of(it)) for it in starts if is_made_by_users]
    if name in _MADE_BY_USERS and dataclasses.is_dataclass(kind):
        parts.append(_call(f"fb.{name}", ", ".join(it.name for it in dataclasses.fields(kind))))
    parts.append(_markdown_of(_help_of(kind)))
    brief = [it for it in members_of(kind) if "\n\n" not in it.help]
    rows = [
        [
            f"`{it.name}{'' if it.signature is None else f'({it.signature})'}`",
            " ".join(it.help.split()),
        ]
        for it in brief
    ]
    parts += [table(["Member", "Meaning"], rows)] if rows else []
    for it in (it for it in members_of(kind) if it not in brief):
        parts += [
            f"#### {name}.{it.name}",
            _call(it.name, it.signature or ""),
            _markdown_of(it.help),
        ]
    return parts


def page() -> str:
    functions, classes = ["## Functions"], ["## Classes"]
    for name, value in sorted(public_objects().items()):
        if inspect.isclass(value):
            classes += [f"### {name}", *_class_parts(name, value)]
        else:
            call = _call(f"fb.{name}", _signature_of(_definition_of(value)))
            functions += [f"### {name}", call, _markdown_of(_help_of(value))]
    head = [
        "<!-- Written by ./dev docs from the docstrings. Edit those instead. -->",
        "# Python API",
        "`import feelbench as fb` gives all of this, and `help()` shows the same text. "
        "Any name that starts with `_` is private. "
        "[Sweeps in Python](../guides/python.md) shows it in use. "
        "[The protocol](benchmark.md) has the constants of `fb.benchmark`.",
    ]
    return "\n\n".join([*head, *functions, *classes]) + "\n"
