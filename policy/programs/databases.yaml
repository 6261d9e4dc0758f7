# Database clients: statements come from an option, a script or the input.

psql, pgcli:
  options:
    code: [-c, --command]
    script: [-f, --file]
    output: [-o, --output]
    other: [-d, -F, -h, -L, -p, -P, -R, -T, -U, -v, --dbname, --host, --port, --set, --username,
            --variable]
  operands: {writes: output}
  effects: &sql-client
    - {interprets: code, language: sql}
    - {sources: script, language: sql}
    - {interprets: input, unless: [code, script], language: sql}

mysql, mariadb, mycli:
  options:
    code: [-e, --execute, --init-command]
    other: [-D, -h, -P, -S, -u, --database, --host, --port, --socket, --user]
  attached: {other: [-p, --password]}
  effects: &sql-option
    - {interprets: code, or: input, language: sql}

mysqladmin, mariadb-admin:
  options: {other: [-h, -P, -S, -u, --host, --port, --socket, --user]}
  attached: {other: [-p, --password]}

# With no file, the database is in memory.
sqlite3, sqlite, duckdb, litecli:
  style: single-dash
  flags: {dry_run: [-readonly]}
  options: {code: [-c, -e, -s, -cmd], other: [-init, -newline, -nullvalue, -separator]}
  effects:
    - {interprets: [code, all-but-first], or: input, if: first, language: sql}
    - {reads: first}

sqlcmd:
  options: {code: [-q, -Q, --query], script: [-i], other: [-d, -H, -o, -P, -S, -U, -v]}
  effects: *sql-client

Invoke-Sqlcmd:
  style: powershell
  options:
    code: [-Query]
    script: [-InputFile]
    other: [-ServerInstance, -Database, -Username, -Password, -ConnectionString, -Variable]
  positional: [code]
  effects: *sql-client

cqlsh:
  options: {code: [-e, --execute], script: [-f, --file], other: [-k, -p, -u]}
  effects: *sql-client

snowsql:
  options: {code: [-q, --query], script: [-f, --filename], other: [-a, -c, -d, -o, -s, -u, -w]}
  effects: *sql-client

usql:
  options: {code: [-c, --command], script: [-f, --file]}
  effects: *sql-client

trino, presto:
  options: {code: [--execute], script: [-f, --file]}
  effects: *sql-client

clickhouse-client: &clickhouse
  options: {code: [-q, --query], script: [--queries-file], other: [-d, -h, -u]}
  effects: *sql-client

clickhouse:
  subcommands:
    client: *clickhouse

cockroach:
  subcommands:
    sql:
      options: {code: [-e, --execute], script: [-f, --file]}
      effects: *sql-client

bq:
  flags: {dry_run: [--dry_run]}
  options: {other: [--dataset_id, --format, --location, --project_id]}
  subcommands:
    query:
      effects:
        - {interprets: all, or: input, language: sql}
    load:
      operands: {reads: second}

turso:
  subcommands:
    db:
      subcommands:
        shell:
          effects:
            - {interprets: all-but-first, or: input, language: sql}
        tokens:
          effects:
            - {outputs: secret, args: create}
    auth:
      effects:
        - {outputs: secret, args: token}

prisma:
  flags: {help: [-h]}
  options: {other: [--config, --schema, --url]}
  subcommands:
    db:
      subcommands:
        execute:
          options: {script: [--file]}
          effects:
            - {sources: script, or: input, language: sql}

redis-cli, valkey-cli, keydb-cli:
  options_first: true
  flags: {other: [-c, -e, -x, --no-auth-warning, --no-raw, --pipe, --raw, --tls]}
  options:
    other: [-a, -d, -h, -i, -n, -p, -r, -s, -t, -u, --cacert, --cert, --key, --pass, --pattern,
            --user]
  effects:
    - {interprets: all, or: input, language: query}

mongosh, mongo:
  options:
    code: [--eval]
    script: [-f, --file]
    other: [-p, -u, --authenticationDatabase, --host, --password, --port, --username]
  effects:
    - {interprets: code, or: input, language: query}
    - {sources: [script, last], language: query}

mongorestore:
  flags: {dry_run: [--dryRun]}

pg_restore:
  flags: {clean: [-c, --clean], list: [-l, --list]}
  options:
    file: [-f, --file]
    other: [-d, -F, -h, -I, -j, -L, -n, -N, -p, -P, -S, -t, -T, -U, --dbname, --format, --host,
            --jobs, --port, --role, --schema, --table, --username]

pg_dump, pg_dumpall, mysqldump, mariadb-dump, pg_isready, createdb, dropdb: {}
