# Programs that find files or text. Their models read these options by name.
grep:
  aliases: [ggrep, zgrep]
  complete: true
  model: search
  flags: &grep-flags
    recursive: [-r, -R, --recursive, --dereference-recursive, -d=recurse, --directories=recurse]
    ignore_case: [-i, -y, --ignore-case]
    extended: [-E, -P, --extended-regexp, --perl-regexp]
    fixed: [-F, --fixed-strings]
    word: [-w, --word-regexp]
    invert: [-v, --invert-match]
    only_matching: [-o, --only-matching]
    no_lines: [-q, -c, -l, -L, --quiet, --silent, --count, --files-with-matches,
               --files-without-match]
    context: ["-1", "-2", "-3", "-4", "-5", "-6", "-7", "-8", "-9", -z, --null-data]
    other: [-a, -h, -H, -I, -n, -s, -x, --line-number, --no-filename, --with-filename]
  options: &grep-options
    pattern: [-e, --regexp]
    pattern_file: [-f, --file]
    include: [--include]
    exclude: [--exclude, --exclude-dir]
    context: [-A, -B, -C, --after-context, --before-context, --context]
    other: [-m, -d, -D, --max-count, --label, --binary-files, --exclude-from, --directories,
            --devices]
  effects: &search-outputs
    - {outputs: summary, if: no_lines}
    # grep -o '^[A-Z_]*='
    - outputs: names
      if: only_matching
      args: {regex: '^\^(?:\[[\w-]+\]|\[\^#?=#?\]|\\w|\w)(?:\[[\w-]+\]|\[\^#?=#?\]|\\w|\\?\+|[\w*])*=?$'}
    - {outputs: content}
egrep: {model: search, flags: *grep-flags, options: *grep-options, effects: *search-outputs,
        implies: extended}
fgrep: {model: search, flags: *grep-flags, options: *grep-options, effects: *search-outputs,
        implies: fixed}

rg:
  complete: true
  model: search
  implies: [recursive, extended, skips_hidden, skips_ignored]
  flags:
    recursive: []
    extended: []
    skips_hidden: []
    skips_ignored: []
    hidden: [--hidden, -.]
    no_ignore: [--no-ignore, --no-ignore-vcs]
    unrestricted: [-u, --unrestricted]
    ignore_case: [-i, -S, --ignore-case, --smart-case]
    fixed: [-F, --fixed-strings]
    word: [-w, --word-regexp]
    invert: [-v, --invert-match]
    context: [-U, --multiline, --passthru, --passthrough, --null-data]
    only_matching: [-o, --only-matching]
    no_lines: [-q, -c, -l, --quiet, --count, --count-matches, --files, --files-with-matches,
               --files-without-match]
    other: [-a, -H, -I, -n, -N, -s, -x, --line-number, --no-heading, --no-filename]
  options:
    pattern: [-e, --regexp]
    pattern_file: [-f, --file]
    include: [-g, --glob, --iglob]
    type: [-t, --type]
    context: [-A, -B, -C, --after-context, --before-context, --context]
    other: [-m, -M, -j, -r, -T, -E, -d,
            --max-count, --max-columns, --max-depth, --max-filesize, --threads, --replace,
            --type-not, --type-add, --encoding, --sort, --sortr, --color, --colors, --ignore-file]
  effects: *search-outputs

ag:
  model: search
  implies: [recursive, extended, ignore_case, skips_hidden, skips_ignored]
  flags: &ag-flags
    recursive: []
    extended: []
    skips_hidden: []
    skips_ignored: []
    ignore_case: [-i, --ignore-case]
    hidden: [--hidden, -u, --unrestricted]
    no_ignore: [-U, --skip-vcs-ignores]
    fixed: [-Q, --literal]
    word: [-w, --word-regexp]
    invert: [-v, --invert-match]
    only_matching: [-o]
    no_lines: [-c, -l, -L, -g, --count, --files-with-matches]
  options: &ag-options
    exclude: [--ignore, --ignore-dir]
    context: [-A, -B, -C]
    other: [-G, -m, --depth]
  effects: *search-outputs
ack: {model: search, flags: *ag-flags, options: *ag-options, effects: *search-outputs,
      implies: [recursive, extended]}

find:
  aliases: [gfind]
  model: find
  style: single-dash
  complete: true
  flags: {other: [-a, -o, -and, -or, -not, -empty, -executable, -prune, -print, -print0, -ls, -quit]}
  options:
    other: [-name, -iname, -path, -ipath, -wholename, -iwholename, -regex, -iregex, -regextype,
            -type, -xtype, -maxdepth, -mindepth, -mtime, -mmin, -atime, -amin, -ctime, -cmin,
            -newer, -anewer, -cnewer, -newermt, -size, -perm, -user, -group, -uid, -gid, -links,
            -inum, -samefile, -lname, -ilname, -fstype, -printf, -fprint, -fprint0, -fls, -used]

fd, fdfind:
  model: find
  implies: [pattern_first]
  flags:
    pattern_first: []
    hidden: [-H, -u, --hidden, --unrestricted]
    no_ignore: [-I, --no-ignore, --no-ignore-vcs]
    glob: [-g, --glob]
    exec: [-x, --exec]
    exec_batch: [-X, --exec-batch]
  options:
    extension: [-e, --extension]
    type: [-t, --type]
    depth: [-d, --max-depth]
    exclude: [-E, --exclude]
    other: [-S, -j, -c, --size, --threads, --color, --changed-within, --changed-before, --owner]
  last: [exec, exec_batch]

xargs:
  aliases: [gxargs]
  model: xargs
  options_first: true
  options:
    replace: [-I, -J]
    arg_file: [-a, --arg-file]
    whole_lines: [-d, --delimiter]
    one_by_one: [-n, -L, --max-args]
    other: [-P, -s, -E, -R, -S, --max-procs, --max-chars]
  attached:
    replace: [-i, --replace]
  flags:
    whole_lines: ["-0", --null]
