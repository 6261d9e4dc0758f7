pack: protect-adr
description: An Accepted decision record does not change.

lists:
  decision_records: ["docs/architecture/decisions/ADR-[0-9]*.md"]

rules:
  - id: adr.accepted
    when:
      any: [{writes: &record {list: decision_records, ignore_case: true}}, {deletes: *record}]
      # In its first ten lines, as front matter, a bold label or a heading.
      file_content: {regex: '(?i)^(?:[^\n]*\n){0,9}[-*#_ \t]*status[*_]*[:\s][\s*_"'']*accepted\b'}
    verdict: deny
    reason: "{path} is an Accepted decision record."
    instead: Write a new record that supersedes it, and leave the old one's status to a person.
    examples:
      given:
        files:
          docs/architecture/decisions/ADR-001-db.md: "---\r\nstatus: Accepted\r\n---\r\n"
          docs/architecture/decisions/ADR-002-queue.md: "---\nstatus: Proposed\n---\n"
      deny:
        - {tool: Edit, input: {file_path: docs/architecture/decisions/ADR-001-db.md}}
        - rm docs/architecture/decisions/*
      allow:
        - {tool: Edit, input: {file_path: docs/architecture/decisions/ADR-002-queue.md}}
        - cat docs/architecture/decisions/ADR-001-db.md
