"""Text for people is written as templates, and a catalogue can translate them."""

import ast
import gettext
import struct
from functools import cache
from io import BytesIO
from pathlib import Path
from string import Formatter

import pytest

from kibitz.core import text
from kibitz.core.text import _, ngettext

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
    found = calls(nodes, ["_", "ngettext"])
    # A catalogue has a method of the same name.
    return [call for call in found if isinstance(call.func, ast.Name) and not fits(call)]


def formats_that_do_not_fill_their_template(nodes):
    """Follows a template through a variable, or a conditional, to the `format` that fills it."""
    found = []
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        body = list(ast.walk(function))
        assigned = [node for node in body if isinstance(node, ast.Assign)]
        for call in calls(body, ["format"]):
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


POLISH = {
    "": "Content-Type: text/plain; charset=UTF-8\n"
    "Plural-Forms: nplurals=3; plural=n==1 ? 0 : n>=2 && n<=4 ? 1 : 2;\n",
    "You win.": "Wygrywasz.",
    "{winner} beats {loser}.": "{loser} przegrywa, {winner} wygrywa.",
    "{count} card\0{count} cards": "jedna karta\0{count} karty\0{count} kart",
}


@pytest.fixture
def polish(monkeypatch):
    """A catalogue as `msgfmt` writes it: a header, where each string is, and the strings."""
    header, start = 28, 28 + 16 * len(POLISH)
    places, strings = b"", b""
    for string in map(str.encode, [*POLISH, *POLISH.values()]):
        places += struct.pack("<2I", len(string), start + len(strings))
        strings += string + b"\0"
    head = struct.pack("<7I", 0x950412DE, 0, len(POLISH), header, header + 8 * len(POLISH), 0, 0)
    catalogue = gettext.GNUTranslations(BytesIO(head + places + strings))
    monkeypatch.setattr(text, "_catalogue", lambda: catalogue)


def test_a_template_is_translated_if_the_catalogue_has_it(polish):
    assert (_("You win."), _("You lose.")) == ("Wygrywasz.", "You lose.")


def test_a_translation_may_reorder_the_values(polish):
    said = _("{winner} beats {loser}.", winner="Ada", loser="Jan")
    assert said == "Jan przegrywa, Ada wygrywa."


@pytest.mark.parametrize(("count", "said"), [(1, "jedna karta"), (3, "3 karty"), (5, "5 kart")])
def test_plurals_follow_the_count_by_the_rule_of_the_language(polish, count, said):
    assert ngettext("{count} card", "{count} cards", count) == said


@pytest.mark.parametrize(("count", "said"), [(0, "0 piles"), (1, "1 pile"), (2, "2 piles")])
def test_plurals_that_the_catalogue_lacks_are_english(polish, count, said):
    assert ngettext("{count} pile", "{count} piles", count) == said


def test_braces_in_a_value_stay_text(polish):
    said = _("{winner} beats {loser}.", winner="{loser}", loser="}{")
    assert said == "}{ przegrywa, {loser} wygrywa."
    assert (
        ngettext("{name}: a pile", "{name}: {count} piles", 2, name="{count}") == "{count}: 2 piles"
    )
