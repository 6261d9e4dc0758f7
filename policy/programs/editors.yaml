# Stream editors and text editors.

sed, gsed:
  model: sed
  complete: true
  flags:
    quiet: [-n, --quiet, --silent]
    extended: [-E, -r, --regexp-extended]
    whole_input: [-z, --null-data]
    other: [-s, -u]
  options:
    script: [-e, --expression]
    script_file: [-f, --file]
    other: [-l, --line-length]
  attached: {in_place: [-i, -I, --in-place]}
  effects:
    - {reads: all-but-first, unless: in_place}
    - {reads: first, if: [script, script_file], unless: in_place}
    - {edits: all-but-first, if: in_place}
    # With a script given by an option, the first operand is a file too.
    - edits: first
      if: [script, script_file]
      args: {regex: '^(?:-[nErsuz]*[iI]|--in-place)'}
    - {outputs: summary, if: in_place}
    # `s/=.*//`, `s/=.*/=***/` and `s/^\([^=]*\)=.*/\1/`, perhaps after `/^#/d;`.
    - outputs: names
      args:
        regex:
          - '^(?:/[^/]*/d; *)*s[/|#]=\.(?:\.?\*|\\?\+)\$?[/|#][^&\\;]*[/|#][gp]*(?:; */[^/]*/d)*$'
          - '^s[/|#]\^?\\?\((?:=|\[(?:\^#?=#?|[\w-]+)\]\\?[*+]=?)\\?\)=?\.[*+]\$?(?:[^&\\;]|\\1)*$'
  outputs: derived

awk, gawk, mawk, nawk:
  options_first: true
  options:
    separator: [-F, --field-separator]
    script: [-e, -f, -E, --source, --file, --exec]
    library: [-i, --include]
    other: [-v, -l, -W, --assign, --load]
  effects:
    - {reads: all-but-first, unless: library}
    - {reads: first, if: script, unless: library}
    - {edits: all-but-first, if: library}  # -i inplace
    - {edits: first, if: script, args: [inplace, -iinplace, --include=inplace]}
    - outputs: names
      if: separator
      args:
        regex: '(?:^| )-F ?= [^{}]*\{ *print \$1(?: *"[^"]*")? *;? *\}[^{};]*$'
    # It prints the name, and of the value only whether it is set or how long it is.
    - outputs: names
      if: separator
      args:
        regex: '(?:^| )-F ?= [^{}]*\{(?:[^{}]|\{[^{}]*\})*print[^{}]*(?:\}[^{}]*)?\}(?: [^{}; ]*env[^{}; ]*)*$'
        except:
          regex:
            - '(?:^|[^(]|[^h]\()\$(?:[02-9]|1\d|NF|[a-z]+|\()(?:$|\s*[^\s=!~?]|\s*=[^=])'
            - 'print\s*[;}]|getline|system'
    # It puts other text in the value's place.
    - outputs: names
      args:
        regex: '(?:^| )[^{}]*\{ *sub\(/=\.[*+]\$?/, *"[^"&]*"\)(?: *; *print)? *;? *\} *1?(?: [^{}; ]*)*$'
  outputs: derived

sd:
  flags: {preview: [-p, --preview]}
  options: {other: [-f, -n, --flags, --max-replacements]}
  effects:
    - {reads: last, if: preview}
    - {edits: last, unless: preview}
  outputs: derived

dos2unix, unix2dos:
  operands: {edits: all}

vi, vim, nvim, ex:
  options: {other: [-c, -u, -U, -i, -S, -T, --cmd]}
  operands: {reads: all, edits: all}

ed, nano, pico, emacs, micro, hx, kak, joe:
  operands: {reads: all, edits: all}

view:
  operands: {reads: all}
# Codex's own editor, as a command in its shell.
apply_patch, applypatch:
  model: patch
  complete: true
