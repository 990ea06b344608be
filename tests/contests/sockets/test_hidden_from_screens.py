"""A screen's socket is open to anyone with the code, the player included."""

from tests.support.turns import begun, contest_of, watch


async def test_it_has_no_queue_and_no_well_while_the_turn_is_paused(hub, guest, outsider):
    contest, path = await contest_of(guest)
    screen = await watch(outsider, contest)
    tablet = await begun(guest, path)
    await tablet.act("hold")
    await tablet.place(2)
    await screen.until(board=tablet.state["board"], placed=2)

    await tablet.command("pause", "paused")
    paused = await screen.until(phase="paused")
    await tablet.close()
    late = await watch(outsider, contest)
    for state in [paused, await late.until(phase="paused")]:
        assert (set("".join(state["board"])), state["active"], state["ghost"]) == (
            {"."},
            None,
            None,
        )
    frames = [each for each in screen.messages + late.messages if each["type"] == "state"]
    assert not any(frame["next"] or frame["hold"] for frame in frames)
