"""web_fetch on a small and a large page from a loopback server, against curl."""

import json
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from measure import BUILD, scratch, seconds, versus  # noqa: E402

SERVER = Path(__file__).parents[2] / "lib/web_server.py"
SECTION = ('<div class="section"><h2>Title</h2><p>Some <b>words</b> and a <a href="../x">link</a> '
           'about <code>code</code>, in a sentence of an ordinary length.</p>'
           '<ul><li>one<li>two</ul><pre>int main() {}</pre></div>\n')

with scratch() as (project, env):
    sizes = {"20 KB": 20_000, "2 MB": 1_990_000}
    with open(project / "routes", "w") as routes:
        for size in sizes.values():
            page = project / str(size)
            page.write_text(SECTION * (size // len(SECTION)))
            print(json.dumps({"path": f"/{size}", "file": str(page),
                              "headers": {"Content-Type": "text/html"}}), file=routes)
    env["RAIDER_CONTEXT"] = '{"allowed_hosts":["127.0.0.1"]}'
    with subprocess.Popen([sys.executable, SERVER, project], stdout=subprocess.PIPE) as server:
        try:
            site = f"http://127.0.0.1:{int(server.stdout.readline())}"
            for name, size in sizes.items():
                tool = BUILD / "libexec/raider/raider-tool-web_fetch"
                ours = seconds(f"""'{tool}' <<<'{{"url":"{site}/{size}"}}'""", project, env, 9)
                theirs = seconds(f"curl -fs {site}/{size}", project, env, 9)
                versus(f"web_fetch: {name} of HTML to Markdown", ours, "curl alone", theirs)
        finally:
            server.kill()
