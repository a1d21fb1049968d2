import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.librarian.audience import GENERAL, server_of, title_of
from parley.errors import SetupError

WORDS = st.text(st.characters(exclude_categories=["Nd"]), max_size=8)


@given(st.integers(10**16, 2**63 - 1), WORDS, WORDS)
def test_an_id_anywhere_in_a_subfolders_name_gives_the_file_to_that_server(id, before, after):
    name = f"{before}{id}{after}/notes.txt"
    assert server_of(name) == id
    assert str(id) not in title_of(name) and title_of(name).endswith("notes.txt")


@pytest.mark.parametrize("name", ["notes.txt", "2026/notes.txt", "a/scan 20260101120000123.pdf"])
def test_other_numbers_leave_it_a_general_file(name):
    assert (server_of(name), title_of(name)) == (GENERAL, name)


@pytest.mark.parametrize("servers", [[], "", "off", False, "everyone", -1])
async def test_a_slip_in_the_list_of_servers_never_opens_the_folder(desk, servers):
    with pytest.raises(SetupError, match="servers"):
        desk.hire("librarian", servers=servers)
