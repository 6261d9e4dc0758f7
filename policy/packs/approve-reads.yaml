pack: approve-reads
description: Answers Claude Code's own prompt for a call that only reads inside the project.

rules:
  - id: approve.reads
    when: {tool: [Bash, Read, Grep]}
    verdict: approve
    reason: It only reads inside the project.
    examples:
      given: {files: [src/a.py], links: {src/out: /etc}}
      approve:
        - cd src && grep -n "def " a.py | head -5
        - sed -n '1,20p' src/a.py; wc -l src/*.py 2>/dev/null
      allow: [sort -o b src/a.py, cat src/a.py > b, ./cat src/a.py, PATH=. cat src/a.py, ls src/out,
              "sed -n 'w b' src/a.py", rg --pre sh a, git -c core.pager=sh log, mkdir b]
