"""The screen's music, rendered faster than it is heard and then measured. Levels are in dBFS."""

import json
import math

import pytest

pytestmark = pytest.mark.exhaustive

LOOKS = ["bright", "calm"]
STEP = 0.1

# A real Speaker on an offline context, which stops wherever the Speaker's timer would have fired.
# A cue is a time and a statement. Returns the mean square and the peak of every STEP seconds.
RENDER = """async ([seconds, cues, step]) => {
    const rate = 16000;
    const audio = new OfflineAudioContext(1, Math.round(seconds * rate), rate);
    const resume = audio.resume.bind(audio);
    const browser = {state: "suspended", grants: true, asked: 0, stalled: false};
    Object.defineProperty(audio, "state", {get: () => browser.state});
    audio.resume = async () => {
        browser.asked++;
        await null;
        if (browser.grants) browser.state = "running";
    };
    window.AudioContext = function () { return audio; };

    const starts = [];
    for (const {prototype} of [OscillatorNode, AudioBufferSourceNode]) {
        const {start} = prototype;
        prototype.start = function (when) { starts.push(when); start.call(this, when); };
    }
    const connected = new Set();
    const {connect, disconnect} = GainNode.prototype;
    GainNode.prototype.connect = function (to) { connected.add(this); connect.call(this, to); };
    GainNode.prototype.disconnect = function () { connected.delete(this); disconnect.call(this); };

    let timer = null;
    window.setInterval = (tick) => { timer = tick; };
    window.clearInterval = () => { timer = null; };
    window.gettext = (text) => text;
    const {TICK_MS} = await import("/static/js/music/band.js");
    const {Speaker, TUNES} = await import("/static/js/tv/speaker.js");
    const button = document.createElement("button");
    const speaker = new Speaker(button);
    for (let ms = 0; ms < seconds * 1000 - TICK_MS; ms += TICK_MS) {
        audio.suspend(ms / 1000).then(() => {
            try {
                while (cues.length && cues[0][0] * 1000 <= ms) eval(cues.shift()[1]);
                if (timer && !browser.stalled) timer();
            } finally {
                resume();
            }
        });
    }
    const samples = (await audio.startRendering()).getChannelData(0);
    const [powers, peaks, size] = [[], [], step * rate];
    for (let from = 0; from + size <= samples.length; from += size) {
        let [sum, peak] = [0, 0];
        for (let place = from; place < from + size; place++) {
            sum += samples[place] ** 2;
            peak = Math.max(peak, Math.abs(samples[place]));
        }
        powers.push(sum / size);
        peaks.push(peak);
    }
    return {powers, peaks, starts, connected: connected.size, asked: browser.asked};
}"""
LENGTH = """async ([name, look]) => {
    const {score, tempo} = (await import("/static/js/music/pieces.js")).PIECES[name];
    return score.bars.length * 240 / tempo[look];
}"""
TAP = (0, "button.click()")
SILENCE = -80


class Recording:
    def __init__(self, measured):
        self.__dict__.update(measured)

    def rms(self, start, end):
        powers = self.powers[round(start / STEP) : round(end / STEP)]
        return 10 * math.log10(sum(powers) / len(powers) + 1e-20)

    def notes(self, start, end):
        return sum(start <= time < end for time in self.starts)

    @property
    def peak(self):
        return max(self.peaks)


def decibels(amplitude):
    return 20 * math.log10(amplitude)


def mood(name, look="bright", at=0):
    return at, f"speaker.accompany({json.dumps(name)}, {look!r})"


@pytest.fixture(scope="module")
def page(browser, site):
    context = browser.new_context(base_url=f"http://tablet.local:{site.port}", bypass_csp=True)
    page, problems = context.new_page(), []
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.goto("/healthz")
    yield page
    context.close()
    assert problems == []


def record(page, seconds, *cues):
    # A page has one audio context, and an offline one renders once.
    page.reload()
    return Recording(page.evaluate(RENDER, [seconds, cues, STEP]))


@pytest.fixture(scope="module")
def loudest_effect(page):
    names = page.evaluate("import('/static/js/tv/speaker.js').then((m) => Object.keys(m.TUNES))")
    cues = [(1 + place, f"speaker.play({name!r})") for place, name in enumerate(names)]
    return record(page, len(names) + 2, TAP, *cues).peak


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("name", ["waiting", "play", "hurry"])
def test_a_loop_is_soft_unbroken_and_under_the_effects(page, loudest_effect, name, look):
    end = math.ceil(page.evaluate(LENGTH, [name, look])) + 2
    heard = record(page, end, mood(name, look), TAP)
    assert -36 < heard.rms(0, end) < -28
    assert min(heard.rms(at * STEP, (at + 3) * STEP) for at in range(3, end * 10 - 3)) > -48
    assert heard.peak < loudest_effect
    assert decibels(heard.peak + loudest_effect) < -6
    assert heard.connected < 80 < len(heard.starts) / 4


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("name", ["winner", "champion"])
def test_a_fanfare_stands_out_with_headroom_and_ends(page, loudest_effect, name, look):
    end = 1 + page.evaluate(LENGTH, [name, look])
    heard = record(page, end + 2, mood(None, look), TAP, (1, f"speaker.play({name!r})"))
    assert -29 < heard.rms(1, end) < -21
    assert decibels(heard.peak + loudest_effect) < -3
    assert heard.rms(end + 1, end + 1.5) < SILENCE


@pytest.mark.parametrize("look", LOOKS)
def test_hurry_is_far_busier_than_play_and_follows_it_without_a_gap(page, look):
    heard = record(page, 20, mood("play", look), TAP, mood("hurry", look, at=8))
    assert heard.notes(12, 20) > 1.6 * heard.notes(0, 8)
    assert min(heard.rms(at * STEP, (at + 2) * STEP) for at in range(70, 120)) > -45


def test_the_loop_keeps_out_of_a_fanfares_way_and_comes_back(page):
    fanfare = (2, "speaker.play('winner')")
    alone = record(page, 8, TAP, fanfare)
    heard = record(page, 8, mood("play"), TAP, fanfare, mood("waiting", at=3))
    assert heard.rms(2.4, 5.4) == pytest.approx(alone.rms(2.4, 5.4), abs=0.1)
    assert heard.rms(6, 8) > -36


def test_music_waits_for_a_tap_and_mute_silences_even_what_is_booked(page):
    heard = record(
        page,
        8,
        mood("play"),
        (1, "dispatchEvent(new Event('keydown'))"),
        (2.8, "speaker.play('champion'); speaker.play('record')"),
        (3, "button.click()"),
        mood("waiting", at=4),
        (5, "button.click()"),
        (6, "button.click()"),
    )
    assert heard.notes(0, 1) == heard.notes(4.3, 5) == 0
    assert max(heard.rms(3.1, 5), heard.rms(6.1, 8)) < SILENCE
    assert min(heard.rms(1.4, 2.8), heard.rms(5.2, 6)) > -36


def test_changes_of_piece_leave_nothing_connected(page):
    changes = [mood(["play", "waiting"][at % 2], at=at / 2) for at in range(6)]
    heard = record(page, 9, TAP, *changes, mood(None, at=3))
    assert (heard.connected, heard.rms(3.6, 9) < SILENCE) == (0, True)


@pytest.mark.parametrize(
    ("sleep", "wake"),
    [
        ("browser.stalled = true", "browser.stalled = false"),
        ("browser.grants = false; browser.state = 'suspended'", "browser.state = 'running'"),
    ],
)
def test_nothing_piles_up_while_the_page_or_its_audio_sleeps(page, sleep, wake):
    heard = record(page, 12, mood("play"), TAP, (3, sleep), (9, wake))
    assert heard.notes(4.5, 9) == 0
    assert 0 < heard.notes(9, 11) < 1.3 * heard.notes(1, 3)


def test_a_browser_that_refuses_sound_is_not_asked_for_ever(page):
    heard = record(page, 20, (0, "browser.grants = false"), mood("play"), TAP)
    assert (heard.starts, heard.asked < 30) == ([], True)
