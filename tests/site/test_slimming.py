import json
import subprocess

from blockfall_site.web.slimming import slim_script
from tests.support.services import ROOT, program

# ESLint's and Stylelint's own parsers.
MEANINGS = """
import {readFileSync} from "node:fs";
import {tokenize} from "espree";
import postcss from "postcss";
const script = (text) => tokenize(text, {ecmaVersion: 2021, sourceType: "module", loc: true})
    .map(({value, loc}) => [value, loc.start.line]);
const styles = (text) => {
    // The one space that may go from inside a part is after the colon of a query, as in @media.
    const words = (part = "") => part.replace(/\\s+/g, " ").replaceAll(": ", ":");
    const tree = ({selector, name, params, prop, value, important, nodes = []}) => [
        ...[selector, name, params, prop].map(words), value?.split(/\\s+/), important,
        nodes.filter(({type}) => type !== "comment").map(tree)];
    return tree(postcss.parse(text));
};
console.log(JSON.stringify(JSON.parse(readFileSync(0)).map(
    ([name, text]) => (name.endsWith(".js") ? script : styles)(text))));
"""


def meanings(files):
    command = [program("node", "nodejs"), "--input-type=module", "-e", MEANINGS]
    return json.loads(subprocess.check_output(command, input=json.dumps(files).encode(), cwd=ROOT))


def test_every_script_and_style_sheet_means_the_same(client):
    paths = [path for path in (ROOT / "static").rglob("*") if path.suffix in {".js", ".css"}]
    sources = [(path.name, path.read_text()) for path in paths]
    served = [(path.name, client.get(f"/{path.relative_to(ROOT)}").text) for path in paths]
    assert meanings(served) == meanings(sources)
    assert len(str(served)) < 0.8 * len(str(sources))


def test_a_string_that_spans_lines_would_be_caught():
    source = "const a = `\n  b`;"
    assert meanings([("a.js", slim_script(source))]) != meanings([("a.js", source)])


def test_a_browser_asks_each_time_and_is_told_when_nothing_has_changed(client):
    first = client.get("/static/js/dom.js")
    assert first["Cache-Control"].startswith("max-age=0")
    assert (
        client.get("/static/js/dom.js", headers={"If-None-Match": first["ETag"]}).status_code == 304
    )
    assert (
        client.get("/static/js/link.js", headers={"If-None-Match": first["ETag"]}).status_code
        == 200
    )
