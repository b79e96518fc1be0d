"""Replaces marked blocks of Markdown pages with those of the same names. Arguments: DOCS FILE..."""

import re
import sys
from pathlib import Path

BLOCK = re.compile(r"^<!-- figures: (\S+) -->\n.*?^<!-- end -->$", re.MULTILINE | re.DOTALL)


def main(docs: str, *files: str) -> None:
    fresh = {block[1]: block[0] for file in files for block in BLOCK.finditer(Path(file).read_text("utf-8"))}
    if not fresh:
        sys.exit("figures.sh: there is no table to paste; name files that hold the output of a section")
    pages = {page: page.read_text("utf-8") for page in sorted(Path(docs).glob("*.md"))}
    homeless = set(fresh) - {block[1] for text in pages.values() for block in BLOCK.finditer(text)}
    if homeless:
        sys.exit(f"figures.sh: no page has a place for {', '.join(sorted(homeless))}; mark one as the output is marked")
    for page, text in pages.items():
        pasted = BLOCK.sub(lambda block: fresh.get(block[1], block[0]), text)
        if pasted != text:
            page.write_text(pasted, "utf-8")
            print(page)


try:
    main(*sys.argv[1:])
except OSError as error:
    sys.exit(f"figures.sh: {error}")
