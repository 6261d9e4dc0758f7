# Programs that show the text of files, whole, changed or summed up.

cat, gcat, tac:
  complete: true
  flags: {other: [-A, -b, -e, -E, -n, -s, -t, -T, -v]}
  operands: {reads: all}
  outputs: content

most, zless, zmore:
  operands: {reads: all}
  outputs: content

head, tail, ghead, gtail:
  complete: true
  flags: {other: ["-0", "-1", "-2", "-3", "-4", "-5", "-6", "-7", "-8", "-9", -f, -F, -q, -v]}
  options: {other: [-n, -c, -s, --lines, --bytes, --pid, --sleep-interval]}
  operands: {reads: all}
  outputs: content

more:
  operands: {reads: all}
  outputs: content

less:
  options: {other: [-p, -P, -x, --pattern]}
  operands: {reads: all}
  outputs: content

bat, batcat:
  options:
    other: [-l, -r, -H, -m, --language, --line-range, --highlight-line, --style, --theme, --paging,
            --color, --file-name]
  operands: {reads: all}
  outputs: content

sort, gsort:
  complete: true
  flags: {check: [-C], other: [-b, -f, -g, -h, -n, -r, -s, -u, -V, -z]}
  options:
    output: [-o, --output]
    other: [-k, -t, -S, -T, --key, --field-separator, --buffer-size, --parallel]
  operands: {reads: all, writes: output}
  effects:
    - {outputs: summary, if: check}
    - {outputs: content, unless: output}

uniq:
  complete: true
  flags: {other: [-c, -d, -i, -u]}
  options: {other: [-f, -s, -w, --skip-fields, --skip-chars, --check-chars]}
  operands: {reads: first, writes: second}
  effects:
    - {outputs: content, unless: second}

shuf:
  flags: {echo: [-e, --echo]}
  options: {output: [-o, --output], other: [-n, -i, --head-count, --input-range, --random-source]}
  effects:
    - {reads: all, unless: echo}
    - {writes: output}
    - {outputs: derived, unless: output}

cut, gcut:
  complete: true
  flags: {complement: [--complement]}
  options:
    fields: [-f, --fields]
    other: [-d, -b, -c, --delimiter, --bytes, --characters, --output-delimiter]
  operands: {reads: all}
  effects:
    - outputs: names
      if: fields
      unless: complement
      args:
        regex:
          - '(?:^| )(?:-s?d ?|--delimiter[= ])= (?:-s )?(?:-f ?|--fields[= ])1(?: |$)'
          - '(?:^| )(?:-s?f ?|--fields[= ])1 (?:-s )?(?:-d ?|--delimiter[= ])=(?: |$)'
  outputs: derived

nl:
  complete: true
  options: {other: [-b, -n, -s, -v, -w]}
  operands: {reads: all}
  outputs: derived

? rev, fold, fmt, pr, expand, unexpand, column, paste, join, comm, look, od, hexdump, hd,
  strings, base32, basenc, uuencode, pv, colordiff, sdiff, diff3, delta, difft
: operands: {reads: all}
  outputs: derived

# Filters that open no file.
tr:
  complete: true
  flags: {other: [-c, -d, -s]}
  outputs: derived

col, colrm, envsubst:
  outputs: derived

base64, gbase64:
  options: {source: [-i, --input], output: [-o, --output], other: [-w, -b, --wrap]}
  operands: {reads: [all, source], writes: output}
  effects:
    - {outputs: derived, unless: output}

iconv:
  options: {output: [-o, --output], other: [-f, -t, --from-code, --to-code]}
  operands: {reads: all, writes: output}
  effects:
    - {outputs: derived, unless: output}

xxd:
  style: single-dash
  options: {other: [-c, -g, -l, -n, -o, -s, -cols, -groupsize, -len, -name, -seek]}
  operands: {reads: first, writes: second}
  effects:
    - {outputs: derived, unless: second}

diff:
  flags:
    recursive: [-r, --recursive]
    brief: [-q, --brief]
  options:
    exclude: [-x, --exclude]
    file: [--from-file, --to-file]
    other: [-C, -U, -F, -I, -L, -W, -X, --label, --width, --exclude-from, --ignore-matching-lines]
  operands: {reads: [all, file]}
  effects:
    - {outputs: summary, if: brief}
  outputs: derived

cmp:
  flags: {bytes: [-l, -b, --verbose, --print-bytes]}
  options: {other: [-i, -n, --ignore-initial, --bytes]}
  operands: {reads: [first, second]}
  effects:
    - {outputs: derived, if: bytes}
  outputs: summary

wc:
  complete: true
  flags: {other: [-c, -l, -L, -m, -w]}
  operands: {reads: all}
  outputs: summary

? sum, cksum, md5, md5sum, shasum, sha1sum, sha224sum, sha256sum, sha384sum, sha512sum, b2sum,
  b3sum, xxhsum, crc32
: operands: {reads: all}
  outputs: summary

jq, gojq, jaq:
  complete: true
  flags:
    filter_file: [-f, --from-file]
    no_files: [--args, --jsonargs]
    other: [-c, -e, -r, -s, -S, --slurp, --raw-output]
  options: {other: [-L, --indent]}
  pairs: {other: [--arg, --argjson], file: [--slurpfile, --rawfile]}
  effects:
    - {reads: all-but-first, unless: no_files}
    - {reads: file}
    - {outputs: environment, args: [env, $ENV]}
    - outputs: secret
      args: {regex: '^(?:\$ENV|env)\.\w*(?:TOKEN|SECRET|PASSWORD|_KEY)\w*$'}
    - {outputs: summary, args: [keys, "keys[[]]", keys_unsorted, length, type, empty]}
  outputs: derived

# The expression is optional, so a first operand is a file only where it looks like one.
yq:
  flags: {in_place: [-i, --inplace, --in-place]}
  options: {other: [-o, -p, -I, --output-format, --input-format, --indent, --from-file]}
  pairs: {other: [--arg, --argjson]}
  effects:
    - {reads: all-but-first, unless: in_place}
    - reads: first
      unless: second
      extract: {regex: '^([^ |]*/[^ |]*|[^ |]+\.(?:ya?ml|json|toml))$'}
    - {edits: all-but-first, if: in_place}
  outputs: derived
  subcommands:
    eval, e, eval-all, ea:
      effects:
        - {reads: all-but-first, or: first, unless: in_place}
        - {edits: all-but-first, if: in_place}
      outputs: derived

# The clipboard is a way out.
pbcopy, wl-copy, clip, xsel: {}

xclip:
  style: single-dash
  options: {other: [-selection, -sel, -d, -display, -t, -target, -l, -loops]}
  operands: {reads: all}
