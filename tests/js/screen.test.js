// The screen's pure functions: what is worth telling, and in what order a finale goes.

import assert from "node:assert/strict";
import { test } from "node:test";

import { toldApart } from "../../static/js/tv/bars.js";
import { finaleSteps } from "../../static/js/tv/finale.js";
import { isOvertaken, momentBetween, takesOver } from "../../static/js/tv/moments.js";
import { moodOf } from "../../static/js/tv/mood.js";
import { liveTeams, sceneOf, showsCard, topOf } from "../../static/js/tv/scene.js";

/** `scores` is best first, with null for whoever has yet to play. A turn's id is its player's. */
function standings(scores, detail = {}, playing = ["Cy"]) {
  const rankOf = (score) => 1 + Object.values(scores).filter((other) => other > score).length;
  const rows = Object.entries(scores).map(([name, score]) => ({
    name,
    score,
    rank: score && rankOf(score),
  }));
  const notes = rows.map(({ name, score }) => ({
    entrant: name,
    played: score,
    against: score,
    play_offs: [],
  }));
  const wells = playing.map((name) => ({
    turn: name,
    entrant: name,
    banked: 0,
    ended: scores[name] !== null && !detail.play_off,
  }));
  return { standings: rows, detail: { wells, rows: notes, ...detail } };
}

const sceneWith = (message, ...frames) =>
  sceneOf(message, new Map(frames.map((each) => [each.turn, each])));

const stack = (height) => [
  ...Array(20 - height).fill(".........."),
  ...Array(height).fill("I........."),
];

function frame(changes) {
  const counts = { score: 0, placed: 0, lines: 0, time: 1000, time_limit: null, piece_limit: null };
  return { turn: "Cy", phase: "playing", board: stack(0), cleared: [], ...counts, ...changes };
}

const FIELD = standings({ Ana: 500, Bo: 200, Di: 100, Cy: null });
const FOUR = [16, 17, 18, 19];

for (const [before, after, moment] of [
  [{ score: 90 }, { score: 100 }, null],
  [{ score: 100 }, { score: 101 }, { kind: "overtake", name: "Cy", other: "Di" }],
  [{ score: 90 }, { score: 500 }, { kind: "overtake", name: "Cy", other: "Bo" }],
  [{ score: 90 }, { score: 501 }, { kind: "leader", name: "Cy", other: "Ana" }],
  [{ score: 501 }, { score: 900 }, null],
  [{}, { placed: 1, lines: 4, cleared: FOUR }, { kind: "quad" }],
  [{ placed: 1, lines: 4 }, { placed: 1, lines: 4, cleared: FOUR }, null],
  [{ board: stack(14) }, { board: stack(15) }, { kind: "danger" }],
  [{ board: stack(15) }, { board: stack(17) }, null],
  [{ placed: 34 }, { placed: 35, piece_limit: 40 }, { kind: "pieces", count: 5 }],
  [{ placed: 35 }, { placed: 36, piece_limit: 40 }, null],
  [{ placed: 38 }, { placed: 39, piece_limit: 40 }, { kind: "pieces", count: 1 }],
  [{ time: 49_999 }, { time: 50_000, time_limit: 60_000 }, { kind: "seconds" }],
  [{}, { phase: "over", score: 700 }, { kind: "result", name: "Cy", points: 700 }],
  [{ phase: "over" }, { phase: "over" }, null],
  [{ turn: 0 }, { score: 900 }, null],
]) {
  test(`the step from ${JSON.stringify(before)} to ${JSON.stringify(after)}`, () => {
    const [then, now] = [before, after].map((changes) => sceneWith(FIELD, frame(changes)));
    assert.deepEqual(momentBetween(then, now), moment);
  });
}

test("a moment is dropped rather than queued, and the banner never flickers", () => {
  const takes = (kind, shown) => (age) => takesOver({ kind }, { kind: shown }, age);
  assert.deepEqual([333, 700].map(takes("leader", "quad")), [false, true]);
  assert.deepEqual([2399, 2400].map(takes("danger", "leader")), [false, true]);
});

const order = (scene) => scene.rows.map(({ rank, name }) => `${rank} ${name}`).join();

test("the player climbs past those they beat", () => {
  const at = (score) => order(sceneWith(FIELD, frame({ score })));
  assert.equal(at(0), "1 Ana,2 Bo,3 Di,4 Cy");
  assert.equal(at(200), "1 Ana,2 Bo,2 Cy,4 Di");
  assert.equal(at(501), "1 Cy,2 Ana,3 Bo,4 Di");
});

test("a play-off keeps its order between turns", () => {
  const tied = standings({ Ana: 900, Bo: 900, Cy: 900, Di: 5 }, { play_off: true });
  [142, 268, null, null].forEach((against, place) => (tied.detail.rows[place].against = against));
  assert.equal(order(sceneWith(tied)), "1 Bo,2 Ana,null Cy,4 Di");
});

test("a podium rises from its lowest step to the winner's", () => {
  assert.deepEqual(
    finaleSteps([1, 2, 3]).map(({ rank }) => rank),
    [3, 2, 1, 0],
  );
  assert.deepEqual(finaleSteps([]), []);
});

const GROUP = standings({ Ana: 300, Bo: null, Cy: null }, {}, ["Ana", "Bo", "Cy"]);
const ana = frame({ turn: "Ana", phase: "over", score: 300 });
const group = (bo, cy) => sceneWith(GROUP, ana, frame({ turn: "Bo", ...bo }), frame(cy));

test("all at once, everyone moves as they score, and one who is done counts once", () => {
  const scene = group({ score: 100 }, { score: 400 });
  assert.equal(order(scene), "1 Cy,2 Ana,3 Bo");
  assert.deepEqual(
    scene.rows.map(({ score }) => score),
    [400, 300, 100],
  );
  assert.deepEqual(
    scene.wells.map(({ player, total }) => `${player.name} ${total}`),
    ["Ana 300", "Bo 100", "Cy 400"],
  );
});

test("a lead is no longer announced once it has been lost", () => {
  const lead = { kind: "leader", name: "Bo" };
  assert.equal(isOvertaken(lead, group({ score: 390 }, {})), false);
  assert.equal(isOvertaken(lead, group({ score: 390 }, { score: 400 })), true);
  assert.equal(isOvertaken({ kind: "finish", name: "Bo" }, group({}, {})), false);
});

test("all at once, the screen tells of a lead that rows have won, and of each result", () => {
  const before = group({ score: 290 }, {});
  assert.equal(momentBetween(before, group({ score: 310 }, {})), null);
  assert.deepEqual(momentBetween(before, group({ score: 390, lines: 1 }, {})), {
    kind: "leader",
    name: "Bo",
  });
  assert.deepEqual(momentBetween(before, group({ score: 290 }, { phase: "over", score: 7 })), {
    kind: "finish",
    name: "Cy",
    points: 7,
  });
});

test("a club's record falls once, and a turn that ends above it says so", () => {
  const club = standings({ Ana: 500, Cy: null }, { club: { record: 600 } });
  const between = (...changes) =>
    momentBetween(...changes.map((each) => sceneWith(club, frame(each))));
  assert.equal(between({ score: 550 }, { score: 600 }), null);
  assert.deepEqual(between({ score: 450 }, { score: 601 }), { kind: "record", name: "Cy" });
  assert.equal(between({ score: 601 }, { score: 700 }), null);
  assert.equal(between({ score: 550 }, { score: 700, phase: "over" }).isRecord, true);
});

test("a warm-up passes nobody, takes no place and ends without a score", () => {
  const warmUp = standings({ Ana: null, Cy: null }, { warm_up: true });
  const [before, after] = ["playing", "over"].map((phase) =>
    sceneWith(warmUp, frame({ phase, score: 300, warm_up: true })),
  );
  assert.deepEqual(momentBetween(before, after), { kind: "result", name: "Cy" });
  assert.ok(before.rows.every((row) => row.rank === null && row.score === null));
});

for (const [changes, mood] of [
  [{ phase: "paused" }, "waiting"],
  [{ placed: 31, piece_limit: 40 }, "play"],
  [{ placed: 32, piece_limit: 40 }, "hurry"],
  [{ time: 39_999, time_limit: 60_000 }, "play"],
  [{ time: 40_000, time_limit: 60_000 }, "hurry"],
  [{ board: stack(15) }, "hurry"],
]) {
  test(`the music is ${mood} at ${JSON.stringify(changes)}`, () => {
    assert.equal(moodOf(sceneWith(FIELD, frame(changes))), mood);
  });
}

test("all at once, one high stack does not hurry the music", () => {
  assert.equal(moodOf(group({ board: stack(18) }, {})), "play");
});

const inParty = (round, detail) => ({ party: { round, opening: {} }, ...detail });

test("a party's round is ranked by boosted scores, and shows none of the party's points", () => {
  const message = standings({ Ana: 9, Bo: 4, Cy: null }, inParty({}));
  message.detail.rows[0].against = 250;
  message.detail.rows[1].against = null;
  message.detail.wells[0].boost = 2.55;
  const scene = sceneWith(message, frame({ score: 110 }));
  const lines = scene.rows.map(({ rank, name, score }) => `${rank} ${name} ${score}`);
  assert.deepEqual(lines, ["1 Cy 281", "2 Ana 250", "null Bo null"]);
  assert.equal(showsCard(scene), false);
  assert.equal(showsCard(sceneWith(message, frame({ phase: "ready", time: 0 }))), true);
});

test("the room is cheered once, as its rows reach the target", () => {
  const together = inParty({ bar: { rows: 7, target: 12 }, music: "dark" }, { warm_up: true });
  const message = standings({ Bo: null, Cy: null }, together, ["Bo", "Cy"]);
  const at = (lines) => sceneWith(message, frame({ lines }), frame({ turn: "Bo", lines: 2 }));
  const moments = [2, 3, 4].map((lines) => momentBetween(at(lines - 1), at(lines)));
  assert.deepEqual(moments, [null, { kind: "bar" }, null]);
  assert.equal(moodOf(at(0)), "dark");
});

test("a crowd's list shows its top half at most, and a small room's shows everyone", () => {
  const room = (size) => Array.from({ length: size }, (_, place) => ({ rank: place + 1 }));
  assert.deepEqual(
    [8, 9, 32].map((size) => topOf(room(size)).length),
    [8, 5, 8],
  );
});

test("a team's bar is the mean of its players' points, and nothing for an empty team", () => {
  const rows = ["Owls", "Foxes", "Owls"].map((team, place) => ({ team, rank: place + 1 }));
  const teams = ["Owls", "Foxes", "Bats"].map((name, badge) => ({ name, badge: `${badge}` }));
  assert.deepEqual(
    liveTeams({ rows, detail: { teams } }).map(({ points }) => points),
    [2, 2, 0],
  );
});

test("marks whose names begin alike keep the letters that tell them apart", () => {
  const labels = {
    "Aleksandrina Li": "Aleksandrina|Li",
    "Aleksandrina Schmidt": "Aleksandrina|Schm",
    "Aleksandrina Maria Schulz": "Aleksandrina Maria|Schu",
    Aleksandrina: "Aleksandrina|",
    "Bo Featherstone": "Bo Featherstone|",
    "Bo Li": "Bo Li|",
    "Student 1": "Student|1",
    "Student 12": "Student|12",
  };
  const told = toldApart(Object.keys(labels)).map(({ name, figure }) => `${name}|${figure}`);
  assert.deepEqual(told, Object.values(labels));
});
