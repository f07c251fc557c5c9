"""Text for people is written as templates, which a catalogue can translate."""

import ast
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

TOP = Path(__file__).parent.parent
FOLDERS = ("core", "frontends", "plugins")


@cache
def modules(folder):
    """Each file's name, with all of its nodes."""
    return {
        file.relative_to(TOP).as_posix(): list(ast.walk(ast.parse(file.read_bytes())))
        for file in sorted((TOP / folder).rglob("*.py"))
    }


def name_of(node):
    """The last word of `name` or `some.name`."""
    return getattr(node, "id", None) or getattr(node, "attr", None)


def calls(nodes, names):
    return [node for node in nodes if isinstance(node, ast.Call) and name_of(node.func) in names]


def is_literal(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def is_written_out(node):
    """Whether an expression is a literal or an f-string, or has one as a branch or a term."""
    match node:
        case ast.IfExp(body=one, orelse=other) | ast.BinOp(left=one, right=other):
            return is_written_out(one) or is_written_out(other)
    # White space only parts one sentence from the next.
    return isinstance(node, ast.JoinedStr) or (is_literal(node) and not node.value.isspace())


def placeholders(template):
    return {name for _text, name, *_format in Formatter().parse(template.value) if name is not None}


def fits(call):
    given = {keyword.arg for keyword in call.keywords}
    match name_of(call.func), call.args:
        case "_", [template] if is_literal(template):
            # Without values, it is one of several that `format` fills in later.
            return not given or placeholders(template) == given
        case "pgettext", [context, template] if is_literal(context) and is_literal(template):
            return not given or placeholders(template) == given
        case "ngettext", [singular, plural, _count] if is_literal(singular) and is_literal(plural):
            wanted = given | {"count"}
            return placeholders(singular) | {"count"} == wanted == placeholders(plural) | {"count"}
    return False


@cache
def error_names():
    """`KibitzError` and all that descend from it."""
    nodes = [node for folder in FOLDERS for module in modules(folder).values() for node in module]
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    names = ["KibitzError"]
    for name in names:
        names += {node.name for node in classes if name in map(name_of, node.bases)} - set(names)
    return names


def templates_that_do_not_fit_their_values(nodes):
    found = calls(nodes, ["_", "ngettext", "pgettext"])
    # A catalogue has a method of the same name.
    return [call for call in found if isinstance(call.func, ast.Name) and not fits(call)]


def formats_that_do_not_fill_their_template(nodes):
    """Follows a template through a variable, or a conditional, to the `format` that fills it."""
    found = []
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        body = list(ast.walk(function))
        assigned = [node for node in body if isinstance(node, ast.Assign)]
        for call in (c for c in calls(body, ["format"]) if isinstance(c.func, ast.Attribute)):
            source = call.func.value
            earlier = sorted(
                (a for a in assigned if a.lineno <= call.lineno), key=lambda a: a.lineno
            )
            values = [a.value for a in earlier if name_of(a.targets[0]) == name_of(source)][-1:]
            made = [node for value in [source, *values] for node in ast.walk(value)]
            wanted = {name for each in calls(made, ["_"]) for name in placeholders(each.args[0])}
            given = {keyword.arg for keyword in call.keywords}
            if not wanted <= given and None not in given:
                found.append(call)
    return found


def bindings_that_hide_the_underscore(nodes):
    if not any(isinstance(node, ast.alias) and node.name == "_" for node in nodes):
        return []
    markers = [
        node.target
        for node in nodes
        if isinstance(node, ast.AnnAssign) and name_of(node.annotation) == "KW_ONLY"
    ]
    found = []
    for node in nodes:
        match node:
            case ast.Name(id="_", ctx=ast.Store()) if node not in markers:
                found.append(node)
            case ast.arg(arg="_") | ast.FunctionDef(name="_") | ast.ExceptHandler(name="_"):
                found.append(node)
    return found


def errors_without_a_template(nodes):
    return [call for call in calls(nodes, error_names()) if any(map(is_written_out, call.args[:1]))]


def strings_multiplied_by_a_condition(nodes):
    def is_string(node):
        return is_literal(node) or isinstance(node, ast.JoinedStr)

    def is_condition(node):
        return isinstance(node, ast.Compare) or bool(calls([node], ["bool"]))

    products = [
        node for node in nodes if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
    ]
    return [
        node
        for node in products
        if any(map(is_string, [node.left, node.right]))
        and any(map(is_condition, [node.left, node.right]))
    ]


EXAMPLES = {
    templates_that_do_not_fit_their_values: {
        '_("{name!r} won {share:.1%}.", name=a, share=b)': False,
        'ngettext("A card for {name}", "{count} cards for {name}", n, name=a)': False,
        '_("{name} beats {other}.", name=a)': True,
        '_("You win.", name=a)': True,
        '_("{name} wins.", **values)': True,
        '_(f"{name} wins.")': True,
        "_(title)": True,
        'ngettext("A card", "{count} cards for {name}", n, name=a)': True,
    },
    formats_that_do_not_fill_their_template: {
        'def f(): form = _("{a}") if c else _("{b}"); form.format(a=1, b=2)': False,
        'def f(): form = _("{a}") if c else _("{b}"); form.format(a=1)': True,
        'def f(): _("{a}").format(b=1)': True,
    },
    bindings_that_hide_the_underscore: {
        "for _ in cards: pass": False,
        "from text import _\nclass Option: _: KW_ONLY": False,
        "from text import _\nfirst, *_ = cards": True,
        "from text import _\nlambda _: 0": True,
    },
    errors_without_a_template: {
        'raise Refused(_("No."))': False,
        'raise Refused(_("No.") + " " + why)': False,
        'raise TypeError("no")': False,
        'raise LogBusy("No.")': True,
        'raise errors.Refused(f"No {name}.")': True,
        'raise Refused(why if why else "No.")': True,
    },
    strings_multiplied_by_a_condition: {
        '" " * width': False,
        '"s" * (count != 1)': True,
        'bool(name) * f" of {name}"': True,
    },
}
"""Each search, with code in which it must find something or nothing."""


@pytest.mark.parametrize("search", EXAMPLES)
@pytest.mark.parametrize("folder", FOLDERS)
def test_the_source_has_no(folder, search):
    found = [
        f"{file}:{node.lineno}" for file, nodes in modules(folder).items() for node in search(nodes)
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("search", EXAMPLES)
def test_the_search_finds(search):
    found = {code: bool(search(list(ast.walk(ast.parse(code))))) for code in EXAMPLES[search]}
    assert found == EXAMPLES[search]
