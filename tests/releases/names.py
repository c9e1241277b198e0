"""The Python names that a release offers, and how each is called."""

import ast
import inspect
import pkgutil
from contextlib import suppress
from importlib import import_module

# Below `apps`, the names and modules that the docs mention, and what the solver's calls return.
DOCUMENTED = """
    accounts challenges core engine leagues operations pages play reviews solver staff standings
    core.clock core.clock.now core.refusals.Refusal core.relay core.server
    operations.upkeep.sweep
    play.moves.make_moves play.recall play.signals.results_changed play.socket
    solver.appraisal.appraise solver.appraisal.find_deal solver.difficulty solver.hint.hint
    solver.kernels.kernel solver.lines.give_way solver.review.review solver.solve.solve
    solver.solve.warm_up solver.sunflower.guide
    standings.boards standings.models.MonthTotal standings.models.Record standings.models.Result
    standings.models.Tally
"""
RETURNED = ("apps.solver.appraisal.Appraisal", "apps.solver.solution.Solution")


def offered():
    names = ["config", *(f"apps.{name}" for name in DOCUMENTED.split()), *RETURNED]
    for found in pkgutil.walk_packages(import_module("apps.engine").__path__, "apps.engine."):
        names += [found.name, *_defined_in(import_module(found.name))]
    for name in list(names):
        if name.startswith(("apps.engine", *RETURNED)):
            names += [f"{name}.{member}" for member in _members(pkgutil.resolve_name(name))]
    return sorted(name for name in names if "._" not in name)


def described(names):
    """Leaves out those that have gone."""
    found = {}
    for name in names:
        with suppress(ImportError, AttributeError):
            value = pkgutil.resolve_name(name)
            # The wording of help may change.
            found[name] = {} if name.endswith("_help") else _description(value)
    return found


def call_of(function):
    every = inspect.signature(function).parameters.values()
    named = [each for each in every if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    return {
        "(in order)": [each.name for each in named if each.kind != each.KEYWORD_ONLY],
        "(includes)": [each.name for each in named if each.kind != each.POSITIONAL_ONLY],
        "(demands)": [each.name for each in named if each.default is each.empty],
        "defaults": {
            each.name: repr(each.default) for each in named if each.default is not each.empty
        },
        "awaited": inspect.iscoroutinefunction(function),
    }


def _description(value):
    if inspect.isroutine(value):
        return {"call": call_of(value)}
    if _is_our_class(value):
        parents = [each for each in value.__mro__[1:] if not each.__module__.startswith("django.")]
        bases = {"bases": {"(includes)": [each.__name__ for each in parents]}}
        return bases | ({"call": call_of(value)} if inspect.isfunction(value.__init__) else {})
    if isinstance(value, dict):
        return {"keys": {"(includes)": list(value)}}
    return {"value": repr(value)} if isinstance(value, str | int | tuple) else {}


def _defined_in(module):
    """Not what it only imports."""
    for node in ast.parse(inspect.getsource(module)).body:
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                yield f"{module.__name__}.{name}"


def _members(value):
    ours = filter(_is_our_class, value.__mro__) if _is_our_class(value) else ()
    return {member for each in ours for member in vars(each)}


def _is_our_class(value):
    return inspect.isclass(value) and value.__module__.startswith("apps.")
