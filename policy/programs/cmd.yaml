# The Windows command prompt, its own commands, and programs that take `/x` switches.

cmd:
  style: slash
  options_first: true
  flags: {inline: [/c, /k, /r]}
  last: [inline]
  effects:
    - {interprets: all, or: input, language: cmd}

# Without `/s`, only an empty folder goes.
rd:
  style: slash
  aliases: [rmdir]
  flags: {recursive: [/s]}
  effects:
    - {deletes: all, if: recursive}

# A folder stands for the files in it, and `/s` looks for the name in every subfolder.
del:
  style: slash
  aliases: [erase]
  flags: {subfolders: [/s], files_only: [], other: [/ah, /ar]}
  implies: [files_only]
  operands: {deletes: all}

type:
  style: slash
  operands: {reads: all}
  outputs: content

copy:
  style: slash
  flags: {other: [/-y]}
  operands: {copies: all}

xcopy:
  style: slash
  flags: {recursive: [/s, /e], dry_run: [/l], other: [/-y]}
  operands: {copies: all}

move, ren:
  style: slash
  flags: {other: [/-y]}
  operands: {moves: all}

robocopy:
  style: slash
  flags:
    recursive: [/s, /e]
    purges: [/mir, /purge]
    empties: [/move, /mov]
    dry_run: [/l]
    other: [/xd, /xf, /xo, /mt, /np, /nfl, /ndl, /njh, /njs, /copyall, /sec, /zb, /tee]
  effects:
    - {deletes: second, if: purges, recursive: true}
    - {deletes: first, if: empties, recursive: true}

md:
  style: slash
  aliases: [mkdir]
  operands: {creates: all}

findstr:
  style: slash
  flags: {no_lines: [/m]}
  operands: {reads: all-but-first}
  effects:
    - {outputs: summary, if: no_lines}
  outputs: content

icacls:
  style: slash
  flags:
    recursive: [/t]
    change: [/grant, /deny, /remove, /reset, /setowner, /inheritance]
  effects:
    - {chmods: first, if: change}
  outputs: summary

takeown:
  style: slash
  flags: {recursive: [/r], other: [/a, /f, /d]}
  operands: {chmods: first}

# Their operands are not files.
reg, setx, bcdedit, vssadmin, wbadmin, wmic, net:
  style: slash

sdelete, sdelete64:
  flags: {recursive: [-s]}
  options: {other: [-p]}
  operands: {deletes: all}

dir, attrib, where:
  style: slash
  outputs: summary
