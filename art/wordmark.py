"""The name in the pieces' colours, and one piece still on its way down."""

from art.drawings import LETTERS, blocks_in

_NAME = "BLOCKFALL"
_COLOURS = ["#ff7a59", "#ffd23f", "#5fdc8f", "#3ed0e6", "#b78cff", "#ff7eb6"]
_STEP = 10
_PIECE = [(0, 0), (_STEP, 0), (2 * _STEP, 0), (_STEP, _STEP)]


def _uses(blocks: list[tuple[int, int]]) -> str:
    return "".join(f'<use href="#b" x="{x}" y="{y}"/>' for x, y in blocks)


def build() -> str:
    left, letters = 0, []
    for place, letter in enumerate(_NAME):
        blocks = [(left + x * _STEP, y * _STEP) for x, y in blocks_in(LETTERS[letter])]
        left += len(LETTERS[letter][0]) * _STEP + 7
        letters.append(f'<g fill="{_COLOURS[place % len(_COLOURS)]}">{_uses(blocks)}</g>')
    tilt = f"translate({left} 2)rotate(18)"
    letters.append(f'<g fill="#ff7eb6" transform="{tilt}">{_uses(_PIECE)}</g>')
    block = (
        '<g id="b"><rect width="9.4" height="9.4" rx="1.4"/>'
        '<path d="M1 0h7.4v1.6H1z" fill="#fff" opacity=".4"/>'
        '<path d="M.4 7.8H9v1.6H.4z" fill="#000" opacity=".22"/></g>'
    )
    width, height = left + 3 * _STEP, 5 * _STEP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}"><defs>{block}</defs>{"".join(letters)}</svg>\n'
    )
