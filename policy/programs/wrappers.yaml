# Programs that run another command as someone else, under a limit, or while they watch it.

sudo:
  options_first: true
  flags:
    edit: [-e, --edit]
    describe: [-l, -v, -K, --list, --validate]
    shell: [-s, -i, --shell, --login]
    other: [-A, -b, -E, -H, -k, -n, -P, -S, --preserve-env, --non-interactive, --set-home, --stdin]
  options:
    chdir: [-D, --chdir]
    other: [-u, -g, -p, -C, -r, -R, -t, -T, -U, --user, --group, --prompt, --chroot]
  effects:
    - {runs: all, unless: [edit, describe]}
    - {edits: all, if: edit}
    - {interprets: input, if: shell, unless: all}

doas, pkexec:
  options_first: true
  flags: {other: [-n, -s]}
  options: {other: [-u, -C, --user]}
  operands: {runs: all}

su, runuser:
  options:
    line: [-c, --command]
    user: [-u, --user]
    other: [-g, -G, -s, --group, --shell]
  effects:
    - {runs: after-dashes, unless: line}
    - {runs: all, if: user, unless: after-dashes}
    - {interprets: line, or: input, unless: [after-dashes, user]}

# The first operand is a user, a mask, a priority or, for zsh's `repeat`, a count.
gosu, su-exec, taskset, chrt, repeat:
  options_first: true
  flags: {other: [-a, -b, -c, -f, -i, -o, -r, --cpu-list]}
  operands: {runs: all-but-first}

timeout, gtimeout:
  complete: true
  options_first: true
  flags: {other: [-v, --foreground, --preserve-status, --verbose]}
  options: {other: [-k, -s, --kill-after, --signal]}
  operands: {runs: all-but-first}

nice:
  complete: true
  options_first: true
  options: {other: [-n, --adjustment]}
  operands: {runs: all}

ionice:
  options_first: true
  flags: {other: [-t, --ignore]}
  options: {other: [-c, -n, -p, -P, -u, --class, --classdata, --pid]}
  operands: {runs: all}

time, gtime:
  options_first: true
  flags: {append: [-a, --append], other: [-l, -p, -q, -v, --portability, --verbose]}
  options: {output: [-o, --output], other: [-f, --format]}
  operands: {runs: all, writes: output}

stdbuf, gstdbuf:
  options_first: true
  options: {other: [-i, -o, -e, --input, --output, --error]}
  operands: {runs: all}

setsid:
  options_first: true
  flags: {other: [-c, -f, -w, --ctty, --fork, --wait]}
  operands: {runs: all}

# On macOS it runs a program as another processor's.
arch:
  style: single-dash
  options_first: true
  flags: {other: ["-32", "-64", -c, -arm64, -arm64e, -x86_64, -i386]}
  options: {other: [-arch, -d, -e]}
  operands: {runs: all}

osascript:
  options: {code: [-e], other: [-l, -s]}
  effects:
    - {interprets: code, or: input, extract: {regex: '(?i)\bdo shell script "((?:[^"\\]|\\.)*)"'}}

sandbox-exec:
  options_first: true
  options: {other: [-D, -f, -n, -p]}
  operands: {runs: all}

taskpolicy:
  options_first: true
  flags: {other: [-a, -b, -B, -s, -x, -X]}
  options: {other: [-c, -d, -g, -l, -p, -t]}
  operands: {runs: all}

lockf:
  options_first: true
  flags: {other: [-k, -n, -s, -w]}
  options: {other: [-t]}
  operands: {runs: all-but-first}

# It starts in the same folder, which it sees under /mnt.
wsl:
  options_first: true
  flags: {exec: [-e, --exec], other: [--system]}
  options: {chdir: [--cd], other: [-d, -u, --distribution, --user, --shell-type]}
  effects:
    - {runs: all}
    # Its shell expands what PowerShell has left alone.
    - {interprets: all, unless: exec, args: "~*"}

caffeinate:
  options_first: true
  flags: {other: [-d, -i, -m, -s, -u]}
  options: {other: [-t, -w]}
  operands: {runs: all}

? nohup, busybox, toybox, shx, chronic, unbuffer, fakeroot, eatmydata, ccache, sccache, valgrind,
  xcrun, corepack, dbus-run-session, proxychains, tini, dumb-init, winpty, gsudo
: options_first: true
  operands: {runs: all}

xvfb-run:
  options_first: true
  flags: {other: [-a, -d, -l, --auto-servernum]}
  options: {other: [-e, -f, -n, -p, -s, -w, --server-args, --server-num]}
  operands: {runs: all}

flock:
  options_first: true
  flags: {other: [-e, -F, -n, -o, -s, -u, -x, --exclusive, --nonblock, --shared]}
  options: {line: [-c, --command], other: [-w, -E, --wait, --timeout, --conflict-exit-code]}
  effects:
    - {runs: all-but-first}
    - {interprets: line}
    # `flock FILE -c LINE`
    - {interprets: last, args: {regex: '^(?:-\S+ (?:\d+ )?)*\S+ (?:-c|--command) '}}

watch:
  options_first: true
  flags: {exec: [-x, --exec], other: [-b, -c, -d, -e, -g, -p, -t, -w, --color, --differences]}
  options: {other: [-n, -q, --interval]}
  effects:
    - {runs: all, if: exec}
    - {interprets: all, unless: exec}

strace, ltrace:
  options_first: true
  flags: {other: [-c, -C, -f, -F, -i, -k, -q, -r, -t, -T, -v, -w, -x, -y, -z, -Z]}
  options:
    output: [-o, --output]
    other: [-a, -b, -e, -E, -I, -O, -p, -P, -s, -S, -u, -X]
  operands: {runs: all, writes: output}

script:
  options_first: true
  target_first: true
  flags: {other: [-a, -e, -f, -F, -k, -q, --append, --flush, --quiet, --return]}
  options: {line: [-c, --command]}
  effects:
    - {interprets: line}
    - {runs: all-but-first, unless: line}

parallel:
  options_first: true
  flags: {dry_run: [--dry-run], other: ["-0", -k, -m, -u, -X, --bar, --keep-order, --tag]}
  options:
    file: [-a, --arg-file]
    other: [-j, -n, -N, -I, -L, -P, -S, --jobs, --colsep, --delay, --halt, --joblog, --timeout]
  effects:
    - {reads: file}
    - {interprets: all, or: input}

hyperfine:
  options:
    line: [-p, -s, -c, --prepare, --setup, --cleanup]
    other: [-w, -r, -m, -M, -n, -S, -u, --warmup, --runs, --min-runs, --max-runs, --command-name,
            --shell, --export-json, --export-markdown, --export-csv]
  pairs: {other: [-L, --parameter-list]}
  effects:
    - {interprets: line}
    - {interprets: first}
    - {interprets: all-but-first}

concurrently:
  options: {other: [-c, -m, -n, -p, -s, --names, --prefix, --prefix-colors, --success]}
  effects:
    - {interprets: first}
    - {interprets: second}
    - {interprets: last}

rtk:
  options_first: true
  flags: {other: [-u, -v, --ultra-compact, --verbose]}
  operands: {runs: all}
  subcommands:
    proxy, err, test, summary:
      options_first: true
      operands: {runs: all}
    read, smart, json, log:
      operands: {reads: all}
      outputs: derived
