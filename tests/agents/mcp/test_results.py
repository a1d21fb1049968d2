import pytest
from mcp.types import CallToolResult, TextContent

from agents.mcp.results import read_result


@pytest.mark.parametrize(
    ("texts", "data", "shown"),
    [
        (["Found 2 boats."], {"boats": ["Åsa", "Bo"]}, "Found 2 boats.\nboats:\n  1. Åsa\n  2. Bo"),
        ([], {"count": 2}, "count: 2"),
        (['{"a": 1,\n"b": 2}'], {"b": 2, "a": 1}, "a: 1\nb: 2"),
        (["42"], {"result": 42}, "42"),
        (["Done."], {"content": "Done."}, "Done."),
        (["Ada", "Bo"], {"result": ["Ada", "Bo"]}, "Ada\nBo"),
    ],
)
def test_structured_content_is_shown_unless_the_text_repeats_it(texts, data, shown):
    content = [TextContent(type="text", text=text) for text in texts]
    assert read_result(CallToolResult(content=content, structured_content=data)) == (shown, [])
