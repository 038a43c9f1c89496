"""Lists what programs can use of feelbench. Run it to write the lists that the tests compare."""

import ast
import dataclasses
import inspect
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import gymnasium

import feelbench as fb

ROOT = Path(__file__).parents[2]
STORED = Path(__file__).parent / "stored" / "surface"


def declarations(header):
    """The public declarations of a header, each under its scopes, without comments or bodies."""
    header = header.partition("// The rest is how they work.")[0]
    text = re.sub(r"//.*|^#.*|\[\[\w+\]\]", "", header, flags=re.M)
    scopes, words, brackets, skipped = [], "", 0, 0
    for token in re.findall(r"\b(?:public|private):|\w+|\s+|.", text):
        if skipped:
            skipped += (token == "{") - (token == "}")
        elif token in ("public:", "private:"):
            scopes[-1][1] = token == "public:"
        elif token == "}" and not brackets:
            scopes.pop()
        elif token in ";{" and not brackets and not (token == "{" and _is_initialiser(words)):
            line, words = " ".join(words.split()), ""
            opened = token == "{" and re.search(r"\b(namespace|struct|class) (\w+)[^()>]*$", line)
            if line and all(is_public for _, is_public in scopes) and not _is_internal(line, token):
                yield "::".join(name for name, _ in scopes) + ": " + re.sub(r"\) : .*", ")", line)
            if opened:
                scopes.append([opened[2], opened[1] != "class"])
            elif token == "{":
                skipped = 1
        else:
            brackets += (token in "({") - (token in ")}")
            words += " " if token.isspace() else token


def _is_initialiser(words):
    return "enum " in words or not re.search(r"\)|\b(namespace|struct|class) ", words)


def _is_internal(line, end):
    """A namespace, a type that only the library defines, or a function that needs one."""
    is_forward = end == ";" and re.fullmatch(r"(struct|class) \w+", line)
    return is_forward or re.match(r"namespace ", line) or re.search(r"World3d|RayTargets", line)


def cpp():
    for header in sorted((ROOT / "cpp" / "include" / "feelbench").iterdir()):
        for line in declarations(header.read_text()):
            yield f"{header.name} {line.removeprefix('feelbench').lstrip(': ')}"


def _signature(function):
    signature = inspect.signature(function)
    bare = [it.replace(annotation=it.empty) for it in signature.parameters.values()]
    return str(inspect.Signature(bare))


def _members(name, kind):
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    names = {*vars(kind), *inspect.get_annotations(kind), *(it.name for it in fields)}
    is_made_by_users = name in ("Env", "MatchEnv", "Seat", "VectorEnv")
    special = ["__call__", "__init_subclass__", *["__init__"] * is_made_by_users]
    for member in sorted(names):
        if member in special or not member.startswith("_"):
            value = getattr(kind, member, None)
            is_function = inspect.isfunction(value) or inspect.ismethod(value)
            yield f"{name}.{member}" + (_signature(value) if is_function else "")


def _native_members():
    """pybind11's functions have no signatures, so these come from the stub."""
    stub = ast.parse((ROOT / "python" / "feelbench" / "_native.pyi").read_text())
    for kind in stub.body:
        if getattr(kind, "name", "") in (
            "World",
            "Canvas",
            "Frame",
            "BodyState",
            "Contact",
            "RayHit",
            "Part",
            "Level",
            "LevelObject",
        ):
            for member in kind.body:
                name = getattr(member, "name", None) or member.target.id
                assert hasattr(getattr(fb._native, kind.name), name)
                arguments = f"({ast.unparse(member.args)})" if hasattr(member, "args") else ""
                yield f"{kind.name}.{name}{arguments}"


def _controllers():
    stub = ast.parse((ROOT / "python" / "feelbench" / "controllers.pyi").read_text())
    for kind in (it for it in stub.body if getattr(it, "name", "") in fb.controllers.__all__):
        for member in kind.body:
            name = getattr(member, "name", None) or member.target.id
            arguments = f"({ast.unparse(member.args)})" if hasattr(member, "args") else ""
            yield f"controllers.{kind.name}.{name}{arguments}"


def _benchmark():
    for name in sorted(it for it in dir(fb.benchmark) if not it.startswith("_")):
        value, name = getattr(fb.benchmark, name), f"benchmark.{name}"
        if inspect.isclass(value):
            yield from _members(name, value)
        else:
            yield name + (_signature(value) if callable(value) else "")


def python():
    for name in sorted(it for it in dir(fb) if not it.startswith("_")):
        value = getattr(fb, name)
        if value is fb.controllers:
            yield from _controllers()
        elif value is fb.benchmark:
            yield from _benchmark()
        elif not inspect.isclass(value):
            yield name + _signature(value)
        elif value.__module__ != "feelbench._native":
            yield from _members(name, value)
    yield from _native_members()
    yield from (f"gymnasium {it}" for it in gymnasium.registry if it.startswith("feelbench/"))
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"][
        "optional-dependencies"
    ]
    yield from (f"extra {it}" for it in extras if it not in ("test", "test-torch", "lint", "peers"))


def _printed(*words):
    return subprocess.check_output([Path(sys.executable).with_name("feelbench"), *words], text=True)


def command_line():
    verbs = re.findall(r"^  ([a-z]+) ", _printed("--help"), re.M)
    steps = re.search(r"{(.*?)}", _printed("benchmark", "--help"))[1].split(",")
    for verb in [*verbs, *(f"benchmark {it}" for it in steps)]:
        yield verb
        options = re.findall(r"^  (-.*?)(?:  |$)", _printed(*verb.split(), "--help"), re.M)
        flags = re.findall(r"(?<![\w-])--?[a-z][a-z-]*", " ".join(options))
        yield from (f"{verb} {it}" for it in dict.fromkeys(flags) if it not in ("-h", "--help"))
    yield from (f"file {it.split()[0]}" for it in _printed("list", "--files").splitlines())


def scenarios():
    """A seat's names share a line, since their order is that of its vectors."""
    for scenario in map(fb.describe, fb.scenarios()):
        lists = {kind: scenario[kind] for kind in ("parameters", "metrics", "presets")}
        for kind, items in lists.items():
            for it in items:
                default = f"={it['default']}" if "default" in it else ""
                bounds = f" from {it['min']} to {it['max']}" if it.get("min") is not None else ""
                words = [f"{scenario['name']} {kind[:-1]} {it['name']}{default}{bounds}"]
                yield " ".join(words + it.get("choices", []))
        for seat in scenario["seats"]:
            for kind in ("actions", "observations", "rewards"):
                names = " ".join(it["name"] for it in seat[kind])
                yield f"{scenario['name']} {seat['name']} {kind}: {names}"


LISTS = (cpp, python, command_line, scenarios)

if __name__ == "__main__":
    for listed in LISTS:
        (STORED / f"{listed.__name__}.txt").write_text("".join(f"{it}\n" for it in listed()))
