import assert from "node:assert/strict";
import { test } from "node:test";

import { Link } from "../../static/js/network/link.js";

/** A link whose sockets and timers are the test's to work. */
function openLink(t) {
  const [sockets, timers] = [[], new Map()];
  let [now, lastTimer] = [0, 0];
  Object.assign(globalThis, {
    addEventListener() {},
    document: { addEventListener() {}, documentElement: { lang: "en" } },
    location: new URL("http://tablet.local/"),
    WebSocket: class {
      constructor() {
        sockets.push(this);
      }
      send() {}
      close() {
        this.isClosed = true;
      }
    },
  });
  t.mock.method(globalThis, "clearTimeout", (id) => timers.delete(id));
  t.mock.method(globalThis, "setTimeout", (run, ms) => {
    timers.set(++lastTimer, { run, at: now + ms });
    return lastTimer;
  });
  function pass(ms) {
    now += ms;
    for (const [id, { run, at }] of [...timers]) if (at <= now && timers.delete(id)) run();
  }
  const link = new Link({ path: () => "/ws/", onMessage() {}, onLost() {}, onRefused() {} });
  link.open();
  return { link, sockets, pass };
}

test("a server that accepts a socket and is slow to answer has longer for the next", (t) => {
  const { sockets, pass } = openLink(t);
  sockets[0].onopen();
  pass(4000);
  assert.ok(sockets[0].isClosed);
  pass(100);
  sockets[1].onopen();
  pass(15999);
  assert.ok(!sockets[1].isClosed);

  sockets[1].onmessage({ data: "{}" });
  sockets[1].onclose({ code: 1006 });
  pass(100);
  pass(4000);
  assert.ok(sockets[2].isClosed);
});

test("a socket that never opened earns the next no more time", (t) => {
  const { sockets, pass } = openLink(t);
  pass(4000);
  pass(100);
  pass(4000);
  assert.ok(sockets[1].isClosed);
});

test("a message that has to be stored has longer for its answer than the next ping", (t) => {
  const { link, sockets, pass } = openLink(t);
  sockets[0].onmessage({ data: "{}" });
  link.allowTimeToStore();
  link.send({ type: "resume" });
  pass(9000);
  assert.ok(!sockets[0].isClosed);

  sockets[0].onmessage({ data: "{}" });
  link.ping();
  pass(2000);
  assert.ok(sockets[0].isClosed);
});
