#!/usr/bin/env python3
"""Make docs/page.png: the page of a made-up project. HARNESS_BIN names the binary."""

import json
import random
import sys
import tempfile
from datetime import datetime, timedelta, timezone
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support import browser, fixture  # noqa: E402

CALLS = ["cat .env", "grep -r API_KEY .", "git -C . reset --hard", "git push -f",
         "terraform destroy", "git commit --no-verify -am 'fix: round totals'"]


def make_project(folder: Path) -> fixture.Fixture:
    shop = fixture.build(folder, setup=f"harness scaffold --vars {fixture.SOURCE}/vars.json.example"
                                       " && harness port --tool codex")
    shop.write({".claude/hooks/check-licence.sh": "#!/bin/sh\n"})
    for title, state in (("Round cart totals", "Active"), ("Refund by card", "Blocked"),
                         ("Export orders", "Planned"), ("Tax by region", "Done")):
        task = shop.sh(f"harness task new '{title}'").split()[1]
        shop.sh(f"harness task move {task} {state}")
    shop.sh("harness verify record code-review pass")
    chance = random.Random(1)
    for call in chance.choices(CALLS, k=40):
        shop.bash(call)
    # Spread over a month, in a part of the log that has been rotated out.
    log = shop.root / ".claude/state/decisions.jsonl"
    lines = [json.loads(line) for line in log.read_text().splitlines()]
    for line, hours in zip(lines, sorted(chance.sample(range(700), len(lines)), reverse=True)):
        line["time"] = f"{datetime.now(timezone.utc) - timedelta(hours=hours):%Y-%m-%dT%H:%M:%SZ}"
    log.with_name("decisions.1.jsonl").write_text("".join(json.dumps(it) + "\n" for it in lines))
    log.unlink()
    return shop


def main() -> None:
    fixture.CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=fixture.CACHE) as folder:
        shop = make_project(Path(folder))
        shop.sh("harness-view html")
        window = browser.Browser(Path(folder))
        try:
            window.open(shop.root / ".claude/state/harness.html", width=1100, height=1180)
            window.screenshot(fixture.SOURCE / "docs/page.png")
        finally:
            window.close()


if __name__ == "__main__":
    main()
