"""Sandboxed Jinja. A town may come from a server's moderator, so a template can only lay out text.

Beyond Jinja's own sandbox it has no calls, assignments or powers, and its size is bounded.
"""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import ChainableUndefined, TemplateError, TemplateSyntaxError, meta, nodes, pass_context
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from parley.roster import nearest

MAX_TEXT_LENGTH = 100_000
FILTERS = """abs capitalize default first float int last length list lower map max min reject
rejectattr select selectattr sort title trim unique upper"""
ALLOWED = (
    *(nodes.Output, nodes.If, nodes.For, nodes.Name, nodes.Literal, nodes.Keyword, nodes.Pair),
    *(nodes.Getattr, nodes.Getitem, nodes.Slice, nodes.Filter, nodes.Test, nodes.CondExpr),
    *(nodes.Compare, nodes.Operand, nodes.And, nodes.Or, nodes.UnaryExpr, nodes.Concat),
    *(nodes.Add, nodes.Sub, nodes.Mul, nodes.Div, nodes.FloorDiv, nodes.Mod),
)


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset("*%")

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if not all(isinstance(side, int | float) for side in (left, right)):
            raise TemplateError(f"{operator} works only on numbers")
        return super().call_binop(context, operator, left, right)


def _join(parts: Iterable[object], gap: str = "") -> str:
    kept, length = [], 0
    for part in map(str, parts):
        kept.append(part)
        if (length := length + len(part) + len(gap)) > MAX_TEXT_LENGTH:
            raise TemplateError(f"the text is longer than {MAX_TEXT_LENGTH:,} characters")
    return gap.join(kept)


@pass_context
def _pick(context: Context, options: Iterable[object]) -> object:
    """Chooses an option with the town's seeded generator, which Jinja's `random` cannot use."""
    return context["_chance"].choice(list(options) or [""])


_JINJA = _Sandbox(undefined=ChainableUndefined, trim_blocks=True, lstrip_blocks=True)
_JINJA.globals.clear()
_JINJA.filters = {name: _JINJA.filters[name] for name in FILTERS.split()}
# These three tests apply % to their argument, and on a string that can produce text of any length.
_JINJA.tests = {
    n: test for n, test in _JINJA.tests.items() if n not in ("odd", "even", "divisibleby")
}
_JINJA.filters |= {"join": _join, "pick": _pick}


class Template:
    def __init__(self, source: str) -> None:
        """Raises TemplateSyntaxError."""
        tree = _JINJA.parse(source)
        _check(tree, loops=0)
        self._compiled = _JINJA.from_string(source)
        self.names = frozenset(meta.find_undeclared_variables(tree))
        self.attributes = {
            (node.node.name, node.attr)
            for node in tree.find_all(nodes.Getattr)
            if isinstance(node.node, nodes.Name)
        }

    def render(self, context: Mapping[str, object]) -> str:
        """Raises TemplateError."""
        try:
            return _join(self._compiled.generate(context)).strip()
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            raise TemplateError(str(error)) from None


def _check(node: nodes.Node, loops: int) -> None:
    for child in node.iter_child_nodes():
        is_loop = isinstance(child, nodes.For)
        problem = None
        if not isinstance(child, ALLOWED) or getattr(child, "recursive", False):
            problem = f"a template may not use Jinja's {type(child).__name__.lower()}"
        elif loops + is_loop > 2:
            problem = "loops may be only two deep"
        elif isinstance(child, nodes.Getattr) and child.attr.startswith("_"):
            problem = f'a template may not read "{child.attr}"'
        elif isinstance(child, nodes.Filter) and child.name not in _JINJA.filters:
            problem = f'there is no filter "{child.name}". {nearest(child.name, [*_JINJA.filters])}'
        elif isinstance(child, nodes.Test) and child.name not in _JINJA.tests:
            problem = f'there is no test "{child.name}". For even ticks, write tick % 2 == 0'
        if problem:
            raise TemplateSyntaxError(problem, child.lineno or 1)
        _check(child, loops + is_loop)


template = lru_cache(1024)(Template)


def as_template(condition: str) -> str:
    """Wraps a condition, with or without braces, in a template that gives text if it holds."""
    bare = condition.removeprefix("{{").removesuffix("}}")
    return f"{{% if {bare} %}}yes{{% endif %}}"


@cache
def stock_prompts() -> dict[str, str]:
    files = Path(__file__).with_name("prompts").glob("*.jinja")
    return {file.stem: file.read_text(encoding="utf-8") for file in sorted(files)}
