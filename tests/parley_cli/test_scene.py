import json

import pytest

from parley.errors import SetupError
from parley_cli.scene import read_scene
from tests.support.command import json_lines, run_parley
from tests.support.scripted_model import finish

HELLO = '{"from": "al", "text": "héllo"}'


@pytest.mark.parametrize("intent", [True, False])
async def test_a_scene_prints_a_result_for_each_line_that_mentions_a_bot(model, tmp_path, intent):
    lines = [
        {"from": "al", "text": "17*23 is 381"},
        {"from": "bo", "text": "@Admin is this right?", "reply_to": 1, "files": ["a.txt"]},
        {"from": "al", "text": "oops"},
        {"from": "Al", "text": "@wolfram 17*23"},
    ]
    (tmp_path / "scene.jsonl").write_text("\n".join(map(json.dumps, lines)))
    (tmp_path / "a.txt").write_text("times tables")
    model.brain = lambda body: finish("Seen.")
    code, out, _ = await run_parley(
        *("ask", "--only", "wolfram", "--json", "--scene", "scene.jsonl"),
        OPENAI_BASE_URL=model.url,
        DISCORD_MESSAGE_CONTENT=str(intent),
    )
    first, second = json_lines(out)
    assert (code, first["question"], second["question"]) == (0, "is this right?", "17*23")
    assert "391" in second["answer"] and "times tables" in model.seen()
    assert ("is 381" in model.seen(), "Discord hides" in first["answer"]) == (intent, not intent)


def test_a_byte_order_mark_and_windows_line_ends_change_nothing(tmp_path):
    clean, saved = tmp_path / "clean", tmp_path / "saved"
    clean.write_bytes(f"{HELLO}\n{HELLO}".encode())
    saved.write_bytes(f"\ufeff{HELLO}\r\n{HELLO}\r\n\r\n".encode())
    assert read_scene(saved, []) == read_scene(clean, [])
    assert [line.text for line in read_scene(saved, [])] == ["héllo", "héllo"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{from: bo}", "Invalid JSON"),
        ('{"text": "hi"}', "from: Field required"),
        ('{"from": "Admin", "text": "hi"}', "is a bot"),
        ('{"from": "bo"}', "needs a text or files"),
        ('{"from": "bo", "text": "hi", "reply": 1}', "reply: Extra"),
        ('{"from": "bo", "text": "hi", "reply_to": 0}', "earlier line 0"),
        ('{"from": "bo", "text": "hi", "reply_to": 2}', "earlier line 2"),
        ('{"from": "bo", "files": ["gone.pdf"]}', "gone.pdf: No such file"),
        ('{"from": "bo", "text": "hi", "click": "Yes"}', "text: a click cannot"),
        ('{"from": "bo", "click": "Yes", "on": 2}', "no earlier line 2"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(tmp_path, line, cause):
    (path := tmp_path / "scene.jsonl").write_text(f"{HELLO}\n{line}")
    with pytest.raises(SetupError, match=f"line 2: .*{cause}"):
        read_scene(path, ["admin"])
