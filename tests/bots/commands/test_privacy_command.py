async def test_privacy_gives_the_link_once_it_is_set_even_to_someone_who_may_not_ask(stage):
    stage.configure(retention_days=7, allowed_servers=(5,))
    await stage.start("admin")
    [before] = await stage.ada.command(stage.channel, "privacy")
    assert "not linked a privacy policy" in before.content
    assert "kept for 7 days" in before.content

    stage.accounts["admin"].user.privacy_policy_url = "https://example.org/privacy"
    [after] = await stage.ada.command(stage.channel, "privacy")
    assert after.is_ephemeral
    assert "<https://example.org/privacy>" in after.content
