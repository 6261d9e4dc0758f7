# The shell's own commands. The shell module applies what they do to folders and variables.

? cd, pushd, popd, dirs, trap, exit, return, break, continue, shift, unset, shopt, alias, unalias,
  umask, ulimit, wait, jobs, fg, bg, disown, kill, hash, getopts, let, type, help, times, enable,
  compgen, complete, setopt, unsetopt, autoload
: {}

"true, false, :, test, [, [[, eval, read, mapfile, readarray":
  outputs: summary

"source, .":
  options_first: true
  operands: {loads: first}
  outputs: summary

echo:
  options_first: true
  flags: {no_newline: [-n], escapes: [-e], other: [-E]}
  outputs: arguments

printf:
  options_first: true
  options: {variable: [-v]}
  effects:
    - {outputs: summary, if: variable}
  outputs: formatted

pwd:
  outputs: cwd

set:
  effects:
    - {outputs: environment, unless: args}
  outputs: summary

export:
  flags: {functions: [-f]}
  effects:
    - {outputs: environment, unless: [all, functions]}
  outputs: summary

declare, typeset:
  flags: {print: [-p], functions: [-f, -F]}
  effects:
    - {outputs: summary, if: functions}
    - {outputs: environment, unless: all}
    - {outputs: variables, if: print}
  outputs: summary

local, readonly:
  outputs: summary

printenv:
  effects:
    - {outputs: variables, if: all}
  outputs: environment

command:
  options_first: true
  flags: {describe: [-v, -V], other: [-p]}
  effects:
    - {runs: all, unless: describe}

exec:
  options_first: true
  flags: {other: [-c, -l]}
  options: {other: [-a]}
  operands: {runs: all}

builtin, noglob, nocorrect:
  options_first: true
  operands: {runs: all}
