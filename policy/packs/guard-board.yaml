pack: guard-board
description: Task rows, statuses and folders change only through `harness task`.

rules:
  - id: board.edit-row
    when:
      any: [{writes: &plan docs/tasks/master-plan.md}, {deletes: *plan}]
      fact: changes-rows
    unless: &resolves-a-conflict {file_content: {regex: '(?m)^(?:<<<<<<<|>>>>>>>) '}}
    verdict: deny
    reason: This would change, or may change, a task row of {path} by hand.
    instead: >-
      `harness task move {task} {status}`, or harness task new, set or remove. The Edit tool can change
      the prose and the Phases table.
    examples:
      given: &board
        files:
          docs/tasks/master-plan.md: |
            Draft plan.

            | Task | Title | Status |
            |---|---|---|
            | TASK-007 | Totals | Active |
          docs/tasks/active/TASK-007-totals.md: "---\nstatus: Active\n---\nRound them.\n"
      deny:
        - {tool: Edit, input: {file_path: *plan, old_string: Active, new_string: Done}}
        - sed -i s/Active/Done/ docs/tasks/master-plan.md
        - echo '| TASK-008 | Tax | Planned |' >> docs/tasks/master-plan.md
        - rm -r docs
      allow:
        - {tool: Edit, input: {file_path: *plan, old_string: Draft, new_string: Final}}
        - sed -i s/Draft/Final/ docs/tasks/master-plan.md
        - git checkout main -- docs/tasks/master-plan.md
        - harness task move TASK-007 Done

  - id: board.edit-status
    when:
      any: [{writes: &task "docs/tasks/{active,pending,done}/TASK-*.md"}, {deletes: *task}]
      fact: changes-status
    unless: *resolves-a-conflict
    verdict: deny
    reason: This would change, or may change, the status or the folder of {task} by hand.
    instead: "`harness task move {task} {status}` changes the status, the folder and the row together."
    examples:
      given: *board
      deny:
        - git mv docs/tasks/active/TASK-007-totals.md docs/tasks/done/
        - "sed -i 's/^status: .*/status: Done/' docs/tasks/active/TASK-007-totals.md"
      allow:
        - echo Rounded. >> docs/tasks/active/TASK-007-totals.md
        - tool: Edit
          input: {file_path: docs/tasks/active/TASK-007-totals.md, old_string: them, new_string: up}
