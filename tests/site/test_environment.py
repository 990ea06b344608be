import pytest
from django.core.exceptions import ImproperlyConfigured

from blockfall_site import environment

READERS = {
    "BLOCKFALL_PUBLIC_URL": environment.public_url,
    "BLOCKFALL_TRUSTED_PROXIES": environment.trusted_proxies,
    "BLOCKFALL_SOCKETS_PER_ADDRESS": lambda: environment.whole_number(
        "BLOCKFALL_SOCKETS_PER_ADDRESS", 100
    ),
    "BLOCKFALL_DATA_DIR": environment.data_dir,
    "REDIS_URL": environment.redis_url,
    "DATABASE_URL": lambda: environment.database(environment.data_dir()),
}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BLOCKFALL_PUBLIC_URL", "ftp://example.org"),
        ("BLOCKFALL_PUBLIC_URL", "https://example.org/games"),
        ("BLOCKFALL_PUBLIC_URL", "https://example.org:port"),
        ("BLOCKFALL_PUBLIC_URL", "https://"),
        ("BLOCKFALL_TRUSTED_PROXIES", "nginx"),
        ("BLOCKFALL_SOCKETS_PER_ADDRESS", "-1"),
        ("BLOCKFALL_SOCKETS_PER_ADDRESS", "many"),
        ("REDIS_URL", "redis://localhost:port"),
        ("REDIS_URL", "redis://localhost/0?ssl_cert_reqs=none"),
        ("REDIS_URL", "redis://localhost/0?decode_responses=True"),
        ("REDIS_URL", "rediss://localhost/0?ssl_cert_reqs=perhaps"),
        ("BLOCKFALL_DATA_DIR", "~nobody-by-this-name/data"),
        ("DATABASE_URL", "sqlite:////games.db?colour=red"),
        ("DATABASE_URL", "games.db"),
        ("DATABASE_URL", "sqlite://"),
        ("DATABASE_URL", "postgres://localhost:port/games"),
    ],
)
def test_a_bad_value_is_refused_by_name(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name):
        READERS[name]()


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Games.Example.org:443/ ", "https://games.example.org"),
        ("https://games.example.org:8443", "https://games.example.org:8443"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("", None),
    ],
)
def test_the_public_url_becomes_an_origin_as_a_browser_writes_it(monkeypatch, typed, origin):
    monkeypatch.setenv("BLOCKFALL_PUBLIC_URL", typed)
    assert environment.public_url() == origin


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    key = environment.secret_key(tmp_path)
    assert environment.secret_key(tmp_path) == key
    assert len(key) > 50
    assert [(path.name, path.stat().st_mode & 0o077) for path in tmp_path.iterdir()] == [
        ("secret_key", 0)
    ]


def test_a_secret_key_saved_in_another_encoding_is_named(monkeypatch, tmp_path):
    monkeypatch.delenv("BLOCKFALL_SECRET_KEY", raising=False)
    (tmp_path / "secret_key").write_text("key\r\n", "utf-8-sig")
    assert environment.secret_key(tmp_path) == "key"
    (tmp_path / "secret_key").write_text("key", "utf-16")
    with pytest.raises(ImproperlyConfigured, match="secret_key is not UTF-8"):
        environment.secret_key(tmp_path)
