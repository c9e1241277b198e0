"""Reads the sources, and so reaches the branches that no test of a page does."""

import ast
import re
from pathlib import Path

import pytest

from tests.translation.reading import unmarked_in_html

APPS = Path(__file__).parents[2] / "apps"

# For programmers and shells.
ENGLISH_TEMPLATES = (
    *("api_docs/guide.html", "api_docs/reference.html", "api_docs/shape.html"),
    *("api_docs/results_bot.txt", "api_docs/auto_player.txt", "fairness/command.txt"),
)
# What operators run, and the modules that only their commands use.
ENGLISH_MODULES = re.compile(r".*/management/.*|operations/(backups|demo)\.py")

CLASS_NAMES = re.compile(r"{% block body_class %}.*?{% endblock %}|{% setvar look %}.*")
MARKED_OR_HIDDEN = re.compile(
    r"{% (blocktranslate|comment)\b.*?{% end\1 %}|{#.*?#}|{%.*?%}|{{.*?}}", re.DOTALL
)
TEMPLATE_FAULTS = {
    "a plural made by hand": r"\|pluralize",
    "words in a filter": r"""\|(yesno|default|default_if_none):["'][^"']*[A-Za-z]""",
    "an untranslatable date format": r"""\|date:["'](?!(Y-m|Y-m-d|M|[A-Z]+_FORMAT)["'])""",
    "a fragment cached for all languages": r"{% cache (?![^%]* LANGUAGE_CODE\b)",
}

# These show their text to people. Every kind of refusal is found in the sources.
SHOWS_TEXT = {"ValidationError", "add_error", "message_user", "note_on_list", "Http404"}
MESSAGE_LEVELS = {f"messages.{level}" for level in ("info", "success", "warning", "error")}


def faults_in_template(source):
    faults = [fault for fault, pattern in TEMPLATE_FAULTS.items() if re.search(pattern, source)]
    return faults + unmarked_in_html(MARKED_OR_HIDDEN.sub("", CLASS_NAMES.sub("", source)))


def bare_messages(tree, refusals):
    """The lines on which English is handed, unmarked, to something that shows it."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            callee = ast.unparse(node.func)
            if callee in MESSAGE_LEVELS or callee.rpartition(".")[2] in SHOWS_TEXT | refusals:
                yield from _bare_arguments(node)
        elif isinstance(node, ast.ClassDef) and node.name in refusals:
            for call in ast.walk(node):
                if isinstance(call, ast.Call) and ast.unparse(call.func) == "super().__init__":
                    yield from _bare_arguments(call)


def _bare_arguments(call):
    arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
    return [call.lineno] if any(map(_is_english, arguments)) else []


def _is_english(node):
    match node:
        case ast.Constant(value=str(text)):
            # A lone word in lower case is the name of a field, or a code.
            return bool(re.search("[A-Za-z]{2}", text)) and not re.fullmatch("[a-z_0-9]+", text)
        case ast.JoinedStr(values=parts) | ast.BoolOp(values=parts) | ast.List(elts=parts):
            return any(map(_is_english, parts))
        case ast.Dict(values=parts):
            return any(map(_is_english, parts))
        case ast.BinOp(left=one, right=other) | ast.IfExp(body=one, orelse=other):
            return _is_english(one) or _is_english(other)
        case ast.Call(func=ast.Attribute(value=text, attr="format")):
            return _is_english(text)
    return False


def kinds_of_refusal(trees):
    """The services' refusals, the engine's errors, and all that derive from either."""
    classes = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    kinds, known = {"Refusal", "RuleError"}, set()
    while kinds != known:
        known = set(kinds)
        kinds |= {c.name for c in classes if any(ast.unparse(base) in known for base in c.bases)}
    return kinds


def test_no_template_has_unmarked_text():
    templates = [path for path in APPS.glob("*/templates/**/*") if path.is_file()]
    assert len(templates) > 50
    faults = {
        str(path.relative_to(APPS)): faults_in_template(path.read_text())
        for path in templates
        if not path.as_posix().endswith(ENGLISH_TEMPLATES)
    }
    assert {path: found for path, found in faults.items() if found} == {}


def test_no_refusal_or_message_is_bare_english():
    trees = {path.relative_to(APPS): ast.parse(path.read_text()) for path in APPS.rglob("*.py")}
    refusals = kinds_of_refusal(trees.values())
    assert {"NotFound", "IllegalMove", "Unreplayable"} < refusals
    bare = [
        f"{path}:{line}"
        for path, tree in trees.items()
        if not ENGLISH_MODULES.fullmatch(path.as_posix())
        for line in bare_messages(tree, refusals)
    ]
    assert bare == []


@pytest.mark.parametrize(
    "source",
    [
        "{% if won %}<p>You won</p>{% endif %}",
        '<button aria-label="Close">{% translate "Close" %}</button>',
        '<input type="submit" value="Save">',
        "<a data-confirm=\"{% translate 'Leave?' %} Really?\"></a>",
        "{{ count|pluralize }}",
        '{{ won|yesno:"Won,Lost" }}',
        '{{ day|date:"j F" }}',
        "{% cache 600 board game.id %}{% endcache %}",
    ],
)
def test_a_fault_in_a_template_is_found(source):
    assert len(faults_in_template(source)) == 1


@pytest.mark.parametrize(
    "source",
    [
        'raise NotFound("There is no such league.")',
        'raise refusals.NotFound(f"No {name} here.")',
        'raise ValidationError({"title": "Give it a title."})',
        'raise ValidationError(_("Too long.") if long else "Too short.", code="length")',
        'messages.success(request, "Saved %s." % name)',
        'form.add_error("name", "Taken by {}.".format(name))',
        'class NotFound:\n def __init__(self): super().__init__("Not here.")',
    ],
)
def test_a_bare_message_is_found(source):
    assert len(list(bare_messages(ast.parse(source), {"NotFound"}))) == 1


@pytest.mark.parametrize(
    ("html", "missed"),
    [
        ("<p>⟦Play <b>now</b>⟧ or later</p>", ["or later"]),
        ("<p>⟦A deal that is ⟪hard⟫⟧</p>", ["hard"]),
        ('<img alt="A flag"><p title="⟦Won⟧">⟦Join ⟪Ορειβάτες⟫⟧</p>', ["A flag"]),
        ("<kbd>F</kbd><kbd>Space</kbd><code>seed</code>", ["Space"]),
    ],
)
def test_missed_text_is_told_from_the_rest(html, missed):
    assert unmarked_in_html(html) == missed
