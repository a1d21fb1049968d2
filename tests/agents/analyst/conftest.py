import pytest

from tests.support.asking import attachment


@pytest.fixture
def ask(desk):
    """Asks Analyst. Each file is a name and its text or bytes."""
    hired = desk.hire("analyst")

    async def ask(text, files={}, **fields):  # noqa: B006
        attached = [
            attachment(name, data.encode() if isinstance(data, str) else data)
            for name, data in files.items()
        ]
        return await hired(text, files=attached, seconds=280, **fields)

    return ask
