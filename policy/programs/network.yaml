# Programs that fetch from other machines, send to them, or run commands on them.

curl:
  flags:
    verbose: [-v, --verbose]
    remote_name: [-O, --remote-name]
    other: [-f, -s, -S, -L, -k, -i, -I, --head, --fail, --silent, --location]
  options:
    data: [-d, -H, --data, --data-ascii, --data-binary, --json, --header]
    named_data: [--data-urlencode, --url-query, --variable]
    form: [-F, --form]
    upload: [-T, --upload-file]
    output: [-o, --output]
    log: [-D, -c, --dump-header, --cookie-jar, --trace, --trace-ascii, --stderr]
    key: [-E, -K, -b, --cert, --key, --cacert, --pubkey, --proxy-cert, --proxy-key, --config,
          --netrc-file, --cookie]
    url: [--url]
    method: [-X, --request]
    proxy: [-x, --proxy]
    other: [-A, -C, -e, -m, -r, -u, -U, -w, -y, -Y, -z, --connect-timeout, --data-raw,
            --form-string, --limit-rate, --max-redirs, --max-time, --oauth2-bearer, --output-dir,
            --pass, --proto, --range, --referer, --resolve, --retry,
            --retry-delay, --unix-socket, --user, --user-agent, --write-out]
  operands: {reads: upload, loads: key, writes: [output, log], contacts: [all, url, proxy]}
  effects:
    # A database that takes its statements over HTTP.
    - interprets: [data, named_data]
      extract: {regex: '(?i)^(?:q=|query=)?((?:drop|truncate|delete from) .+)'}
      language: sql
    - {reads: data, extract: {regex: '^@(.+)'}}
    - {reads: named_data, extract: {regex: '^[^=@]*@(.+)'}}
    - {reads: form, extract: {regex: '^[^=]*=[@<]"?([^;"]+)'}}
    - {reads: [all, url], extract: {regex: '^file://(/.+)'}}
    - {writes: all, if: remote_name, extract: &last-part {regex: '://[^?#]*/([^/?#]+)(?:[?#]|$)'}}
  outputs: download

wget:
  flags: {verbose: [-d, --debug], saves_nothing: [--spider]}
  options:
    upload: [-i, --post-file, --body-file, --input-file]
    output: [-O, --output-document]
    log: [-o, --output-file, --save-cookies]
    key: [--certificate, --private-key, --ca-certificate, --load-cookies, --config]
    method: [--method]
    folder: [-P, --directory-prefix]
    other: [-a, -e, -l, -t, -T, -U, -w, --body-data, --header, --password, --post-data, --timeout,
            --tries, --user, --user-agent]
  operands: {reads: upload, loads: key, writes: [output, log], contacts: all}
  effects: [{appends: all, unless: [output, folder, saves_nothing], extract: *last-part}]
  outputs: download

# Items such as `field@file`, `field=@file` and `@file` send a file.
http, https, xh, xhs:
  flags: {verbose: [-v, --verbose, --offline]}
  options:
    output: [-o, --output]
    key: [--cert, --cert-key, --verify, --session]
    other: [-a, -A, -p, --auth, --auth-type, --print, --proxy, --raw, --timeout]
  operands: {loads: key, writes: output}
  effects:
    - {contacts: [first, second], extract: {regex: '^([^=@]*://.+|[\w-]+(?:\.[\w-]+)+(?:[:/].*)?|localhost.*)$'}}
    - {reads: all, extract: {regex: '^[^=:@]*(?::?=|:)?@([^;]+)'}}
  outputs: download

# They send their input, and take no file by name.
nc, netcat, ncat, telnet:
  flags: {listen: [-l, --listen], other: [-n, -u, -v, -z]}
  options: {other: [-i, -p, -q, -s, -w]}
  effects: [{contacts: first, unless: listen}]

socat:
  effects:
    - {reads: all, extract: {regex: '(?i)^(?:(?:g?open|file):)?([^:,]+)(?:,.*)?$'}}

ssh, autossh:
  options_first: true
  target_first: true
  flags: {other: ["-4", "-6", -A, -a, -C, -f, -G, -g, -N, -n, -q, -T, -t, -v, -X, -x, -Y]}
  options:
    key: [-i, -F]
    jump: [-J]
    other: [-B, -b, -c, -D, -E, -e, -I, -L, -l, -m, -O, -o, -p, -Q, -R, -S, -W, -w]
  effects:
    - {loads: key}
    - {contacts: [first, jump]}
    - {interprets: all-but-first, or: input, remote: true}

sshpass:
  options_first: true
  flags: {other: [-e, -v]}
  options: {key: [-f], other: [-p, -d, -P]}
  operands: {loads: key, runs: all}

scp:
  flags: {recursive: [-r]}
  options: {key: [-i, -F], other: [-c, -D, -J, -l, -o, -P, -S, -X]}
  operands: {loads: key, reaches: all, copies: all-but-last}

sftp:
  options: {other: [-b, -F, -i, -J, -o, -P]}
  operands: {contacts: first}

sshfs, mosh:
  options: {other: [-F, -o, -p]}
  operands: {contacts: first}

rsync:
  flags:
    recursive: [-r, -a, --recursive, --archive]
    dry_run: [-n, --dry-run, --list-only]
    no_clobber: [--ignore-existing]
    delete: [--del, --delete, --delete-before, --delete-during, --delete-delay, --delete-after,
             --delete-excluded]
    remove: [--remove-source-files]
    skips_ignored: ["--filter=:- .gitignore", "-f=:- .gitignore", --exclude-from=.gitignore,
                    "--filter=dir-merge,- .gitignore"]
    other: [-c, -h, -l, -p, -P, -q, -t, -u, -v, -z, --backup, --compress, --group, --partial,
            --progress, --verbose]
  options:
    exclude: [--exclude]
    kept: [--include]
    key: [--password-file]
    other: [-e, -f, -B, -M, -T, --backup-dir, --bwlimit, --chmod, --chown, --compare-dest,
            --copy-dest, --exclude-from, --files-from, --filter, --include-from, --max-delete,
            --link-dest, --log-file, --max-size, --min-size, --out-format, --partial-dir, --port,
            --rsh, --rsync-path, --suffix, --temp-dir, --timeout]
  effects:
    - {loads: key}
    - {reaches: all}
    - {deletes: last, if: delete, recursive: true, extract: {regex: '^([^:]+)$'}}
    - {deletes: last, if: delete, recursive: true, remote: true, extract: {regex: '^[^/]+?:(.*)'}}
    - {copies: all-but-last, unless: remove}
    - {moves: all-but-last, if: remove}

rclone:
  flags: {dry_run: [-n, --dry-run], no_clobber: [--ignore-existing]}
  options:
    exclude: [--exclude]
    include: [--include]
    other: [--config, --bwlimit, --checkers, --exclude-from, --files-from, --filter, --filter-from,
            --log-file, --log-level, --max-age, --min-age, --transfers]
  subcommands:
    copy, copyto:
      effects:
        - {copies: first, recursive: true}
    move, moveto:
      effects:
        - {moves: first, recursive: true}
    sync:
      effects:
        - {deletes: second, recursive: true, extract: {regex: '^([^:]+)$'}}
        - {copies: first, recursive: true}
    delete, deletefile, purge:
      effects:
        - {deletes: first, recursive: true, extract: {regex: '^([^:]+)$'}}
    cat:
      operands: {reads: all}
      outputs: content
