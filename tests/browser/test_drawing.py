import json
import random

import pytest
from playwright.sync_api import expect

from engine import Game, rules_for
from games.catalog import CATALOG
from games.play.states import game_fields
from games.views.boards import geometry
from tests.browser.scripted import ScriptedPlay
from tests.engine.positions import clearing, position
from tests.engine.test_properties import lively_play
from tests.support.chromium import KEYS
from tests.support.strategy import well_played

WHITE = [255, 255, 255, 255]


def expected(game):
    return {"active": game.active, "ghost": game.ghost, "placed": game.placed}


def test_every_input_is_drawn_in_the_next_frame_and_late_answers_move_nothing(tablet):
    play = ScriptedPlay(tablet, "/")
    twin = Game.restore(play.game.snapshot())
    actions = ["left", "rotate_cw", "soft_drop", "hold", "right", "hard_drop", "rotate_ccw", "hold"]
    for action in actions:
        play.page.keyboard.press(KEYS[action])
        twin.apply(0, action)
        assert play.shown_next_frame() == expected(twin)
    assert [message["piece"] for message in play.inputs] == [0] * 6 + [1] * 2
    for seq, action in enumerate(actions, start=1):
        play.game.apply(0, action)
        play.tell(ack=seq)
        assert play.shown_next_frame() == expected(twin)


def test_the_servers_word_replaces_the_prediction(tablet):
    play = ScriptedPlay(tablet)
    play.page.keyboard.press("Space")
    assert play.shown_next_frame()["placed"] == 1
    expect(play.page.locator("#score")).to_have_text("0")
    play.tell(ack=1)
    assert play.shown_next_frame() == expected(play.game)


@pytest.mark.parametrize("name", ["fall", "drop"])
def test_prediction_agrees_with_the_engine(tablet, name):
    cases, drawn = [], ["board", "active", "ghost", "hold", "can_hold", "placed"]
    for seed in range(12):
        game = Game(rules_for(name), str(seed))
        for _, action in lively_play(game, random.Random(seed), 150):
            before = game_fields(game) | {"phase": "playing"}
            game.apply(0, action)
            # The page is not told about the hidden rows, and is never sent a restart.
            if action != "restart" and not "".join(game.snapshot()["rows"][:5]).strip("."):
                cases.append((before, action, [game_fields(game)[key] for key in drawn]))
    tablet.page.goto("/tv/")
    predicted = tablet.page.evaluate(
        """async (json) => {
            const {predict} = await import("/static/js/play/prediction.js");
            const [cases, geometry, drawn] = JSON.parse(json);
            return JSON.stringify(cases.map(([state, action]) => {
                const view = predict(state, [{piece: state.placed, action}], geometry);
                return drawn.map((key) => view[key]);
            }));
        }""",
        json.dumps([cases, geometry(CATALOG[name]), drawn]),
    )
    assert len(cases) > 1000
    assert json.loads(predicted) == [after for _, _, after in cases]


class TestClearEffect:
    def cleared(self, device, name):
        play = ScriptedPlay(
            device, "/" if name == "fall" else "/drop/", clearing(4, game=name, lines=9, combo=1)
        )
        play.page.keyboard.press("Space")
        play.game.apply(0, "hard_drop")
        play.tell(ack=1)
        return play

    def test_block_falls_rows_flash_white_and_the_points_are_called_out(self, tablet):
        play = self.cleared(tablet, "fall")
        play.run(100)
        assert play.colour_at(0, 19) == WHITE
        expect(play.page.locator(".callout").first).to_have_text("+1,200Quad!Combo ×1.5Level 2")
        play.run(130)
        assert play.colour_at(0, 19)[3] == 0

    def test_block_drop_pays_nothing_for_a_combo_and_calls_none_out(self, tablet):
        play = self.cleared(tablet, "drop")
        expect(play.page.locator(".callout").first).to_have_text("+800Quad!Level 2")

    @pytest.mark.parametrize(
        ("name", "motion", "half"), [("drop", None, 200), ("fall", "reduce", 100)]
    )
    def test_they_fade_in_block_drop_and_with_reduced_motion(self, new_device, name, motion, half):
        play = self.cleared(new_device(reduced_motion=motion), name)
        play.run(half)
        assert 90 < play.colour_at(0, 19)[3] < 170


def test_the_countdown_shows_three_two_one_and_waits_for_the_server(tablet):
    play = ScriptedPlay(tablet, "/")
    play.tell(phase="countdown", countdown_ms=3000)
    for number in "3211":
        expect(play.page.get_by_role("timer")).to_have_text(number)
        play.run(1000)
    play.tell(phase="playing")
    expect(play.page.get_by_role("timer")).to_be_hidden()


def test_the_ghost_shows_unless_it_is_switched_off(tablet):
    play = ScriptedPlay(tablet, "/drop/", position(game="drop"))
    assert play.colour_at(4, 19)[3] > 0
    play.page.locator("[name=ghost]").dispatch_event("click")
    play.run(16)
    assert play.colour_at(4, 19)[3] == 0


def test_each_shape_has_its_own_colour_and_its_own_mark(tablet):
    play = ScriptedPlay(tablet, "/", position("IJLOSTZ..."))
    assert len({tuple(play.colour_at(column, 19)) for column in range(7)}) == 7
    for shape in "ijlostz":
        play.page.evaluate(f"document.body.style.setProperty('--shape-{shape}', 'grey')")
    marks = play.page.evaluate(
        """() => {
            dispatchEvent(new Event("resize"));
            const well = document.querySelector("#well"), cell = well.width / 10;
            const pen = well.getContext("2d");
            return [0, 1, 2, 3, 4, 5, 6].map((column) => pen.getImageData(
                Math.round(column * cell) + 6, 19 * cell + 6, cell - 12, cell - 12).data.join());
        }"""
    )
    assert len(set(marks)) == 7


def test_the_well_is_sharp_on_a_dense_screen(new_device):
    well = new_device(device_scale_factor=3).play("/").page.locator("#well")
    assert well.evaluate("well => well.width") == round(well.bounding_box()["width"] * 3)


def test_nothing_is_drawn_while_nothing_changes(tablet):
    play = ScriptedPlay(tablet)
    play.page.evaluate(
        """() => {
            const schedule = requestAnimationFrame;
            window.frames = 0;
            window.requestAnimationFrame = (draw) => (frames++, schedule(draw));
        }"""
    )
    for _ in range(5):
        play.run(500)
    assert play.page.evaluate("frames") == 0
    play.page.keyboard.press("ArrowLeft")
    play.page.keyboard.press("ArrowUp")
    assert play.page.evaluate("frames") == 1


def test_sound_is_off_until_it_is_asked_for(tablet):
    tablet.page.add_init_script(
        """window.notes = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };"""
    )
    tablet.play("/drop/").place(1)
    assert tablet.page.evaluate("notes") == 0
    tablet.page.locator("[name=sound]").dispatch_event("click")
    tablet.wait_for(lambda: tablet.place(1) or tablet.page.evaluate("notes"), "a note")


@pytest.mark.parametrize(("name", "challenge"), [("fall", ""), ("drop", ""), ("fall", "picture")])
def test_a_well_that_is_drawn_a_few_cells_at_a_time_keeps_no_trace(tablet, name, challenge):
    replay = well_played(name, pieces=25, challenge=challenge)
    game, frames = Game(replay.rules, replay.seed), []
    for time, action in replay.events:
        game.apply(time, action)
        frames.append(game_fields(game))
    assert game.lines or game.marks
    play = ScriptedPlay(tablet, "/" if name == "fall" else "/drop/")
    wrong = play.page.evaluate(
        """async (json) => {
            const { BoardView } = await import("/static/js/board/view.js");
            const { geometry } = JSON.parse(document.querySelector("#page-data").textContent);
            const [kept, fresh] = [0, 1].map(() => {
                const root = document.body.appendChild(document.createElement("div"));
                root.innerHTML = "<div class=well><canvas></canvas></div>";
                // Cells of no whole number of pixels.
                Object.assign(root.querySelector("canvas").style, {width: "93px", height: "186px"});
                return new BoardView(root, geometry);
            });
            return JSON.parse(json).flatMap((frame, number) => {
                kept.show(frame);
                number ? kept.paint() : kept.refit();
                kept.clearing = null;
                kept.paint();
                fresh.frame = null;
                fresh.show(frame);
                fresh.refit();
                return kept.well.canvas.toDataURL() === fresh.well.canvas.toDataURL() ? [] : number;
            });
        }""",
        json.dumps(frames),
    )
    assert wrong == []


def test_two_boards_on_one_page_each_show_their_own_game(tablet):
    page = tablet.play("/drop/").page
    shown = page.evaluate(
        """async (frame) => {
            const { BoardView } = await import("/static/js/board/view.js");
            const first = document.querySelector(".board"), second = first.cloneNode(true);
            for (const named of second.querySelectorAll("[id]")) named.removeAttribute("id");
            first.after(second);
            const { geometry } = JSON.parse(document.querySelector("#page-data").textContent);
            const view = new BoardView(second, geometry);
            view.show({ ...frame, score: 77, placed: 9 });
            view.callOut("Mine");
            await new Promise(requestAnimationFrame);
            return [first, second].map((board) => [
                board.querySelector("[data-show=score]").textContent,
                JSON.parse(board.querySelector(".well > canvas").dataset.shows).placed,
                board.querySelector(".callouts").textContent,
            ]);
        }""",
        tablet.state,
    )
    assert shown == [["0", 0, ""], ["77", 9, "Mine"]]
