"""Looks into a running server's stores from outside."""

import json
import sqlite3
from contextlib import closing


def sqlite(server):
    return closing(sqlite3.connect(server.data_dir / "blockfall.sqlite3", isolation_level=None))


def placed_in_sqlite(server, socket):
    with sqlite(server) as database:
        query = "SELECT placed FROM games_gamesession WHERE id = ?"
        return database.execute(query, [socket.state["session"].replace("-", "")]).fetchone()[0]


def placed_in_redis(redis, socket):
    keys = redis.client.keys(f"*{socket.state['session']}:state")
    state = keys and redis.client.hget(keys[0], "state")
    return state and json.loads(state)["game"]["placed"]


def same_stack(one, other):
    fields = ["session", "board", "score", "next", "placed"]
    return [one[field] for field in fields] == [other[field] for field in fields]


def all_verify(server):
    done = server.manage("verify")
    return done.returncode == 0 and not done.stdout.startswith("0 ")
