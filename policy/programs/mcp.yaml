# The tools of common MCP servers. `mcp__SERVER__TOOL` is found here as `SERVER__TOOL` or as `TOOL`,
# and each field of its input is an option.

"mcp:":
  style: single-dash
  subcommands:
    # Files. Those that only read or write one are told by their names: see `file_reading_tools`.
    move_file:
      options: {source: [-source], target: [-destination]}
      effects: [{moves: source, recursive: true}]
    delete_file, remove_file, delete_directory, remove_directory:
      options: {path: [-path, -file_path, -filePath], elsewhere: [-owner, -repo, -project_id]}
      effects: [{deletes: path, unless: elsewhere, recursive: true}]
    create_directory:
      options: {path: [-path]}
      operands: {creates: path}

    # Shells
    execute_command, run_command, start_process, execute_shell_command, execute_terminal_command:
      options:
        line: [-command]
        chdir: [-cwd, -workdir, -directory]
        elsewhere: [-host, -sandbox_id, -container, -container_id, -connectionName]
      effects:
        - {interprets: line, unless: elsewhere}
        - {interprets: line, if: elsewhere, remote: true}

    # The web
    fetch, fetch_url, browser_navigate, navigate_page:
      options: {url: [-url]}
      operands: {contacts: url}

    # git
    git_add:
      options: {chdir: [-repo_path], files: [-files]}
      effects: [{runs: files, before: [git, add, --]}]
    git_commit:
      options: {chdir: [-repo_path], message: [-message]}
      effects: [{runs: message, before: [git, commit, -m]}]
    git_checkout:
      options: {chdir: [-repo_path], branch: [-branch_name]}
      effects: [{runs: branch, before: [git, checkout]}]

    # GitHub
    merge_pull_request:
      options: {number: [-pullNumber, -pull_number]}
      effects: [{runs: number, before: [gh, pr, merge]}]
    delete_repository:
      options: {name: [-repo]}
      effects: [{runs: name, before: [gh, repo, delete]}]
    push_files, create_or_update_file:
      options: {branch: [-branch]}
      effects: [{runs: branch, before: [git, push, origin]}]

    # Databases
    ? query, execute, execute_sql, execute_query, run_sql, run_query, run_sql_transaction, sql,
      write_query, apply_migration, mysql_query, pg_execute_sql, d1_database_query, run_dml_query
    : options: {statement: [-sql, -query, -statement, -sqlStatements]}
      effects: [{interprets: statement, language: sql}]
