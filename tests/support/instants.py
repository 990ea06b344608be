"""Runs two actions at one instant on PostgreSQL, and can do so again from the same start."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager

from django.db import connection, transaction

from contests.nights import state
from tests.support.services import PATIENCE_SECONDS


def takes_a_lock(sql):
    return sql.startswith(("INSERT", "UPDATE", "DELETE")) or (" FOR " in sql and "UPDATE" in sql)


@contextmanager
def watching(notice):
    """Shows `notice` each of this thread's statements before it is sent."""

    def wrapper(execute, sql, *args):
        notice(sql)
        return execute(sql, *args)

    with connection.execute_wrapper(wrapper):
        yield


def overlap(first, second, step):
    """Holds the first back before its statement number `step`, and gives both their answers.

    The second runs meanwhile, until it ends or has to wait for a lock. Then both go on.
    """
    held, released, sent = threading.Event(), threading.Event(), []

    def hold(sql):
        if len(sent) == step:
            held.set()
            assert released.wait(PATIENCE_SECONDS)
        sent.append(sql)

    def run(action, notice):
        try:
            with watching(notice):
                return action()
        finally:
            held.set()
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        try:
            one = threads.submit(run, first, hold)
            assert held.wait(PATIENCE_SECONDS)
            other = threads.submit(run, second, lambda sql: None)
            while not (wait([other], timeout=0.01).done or _someone_waits_for_a_lock()):
                pass
        finally:
            released.set()
        return one.result(), other.result()


def _someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
        return bool(cursor.fetchone())


def remember_the_database():
    """Gives a function that puts every row back as it is now."""
    tables = [
        table
        for table in connection.introspection.django_table_names()
        if table.startswith(("contests_", "games_"))
    ]
    statements = []
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"SELECT json_agg(each)::text FROM {table} each")
            statements.append(f"DELETE FROM {table}")
            if rows := cursor.fetchone()[0]:
                source = f"json_populate_recordset(NULL::{table}, $rows${rows}$rows$)"
                statements.append(f"INSERT INTO {table} SELECT * FROM {source}")

    @transaction.atomic
    def put_back():
        with connection.cursor() as cursor:
            cursor.execute(";".join(statements))
        state._latest.clear()  # The same versions will come again.

    return put_back
