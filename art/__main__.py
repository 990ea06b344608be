from pathlib import Path

from art import font, wordmark

STATIC = Path(__file__).parent.with_name("static")

(STATIC / "fonts" / "blocks.woff2").write_bytes(font.build())
(STATIC / "icons" / "wordmark.svg").write_text(wordmark.build(), "utf-8")
