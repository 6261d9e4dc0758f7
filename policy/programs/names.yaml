# Programs that take the names of files and show nothing of what they hold.

ls, gls:
  complete: true
  flags:
    all: [-a, -A, -f, --all, --almost-all]
    long: [-l, -g, -o, -n, -s, -i, -m, -F, -Q, -R, --size, --inode, --classify, --recursive,
           --full-time, --numeric-uid-gid, --quote-name]
    itself: [-d, --directory]
    other: ["-1", -h, -r, -S, -t]
  options:
    long: [--format]
    other: [-I, -w, --ignore, --hide, --width, --sort, --time, --time-style, --block-size]
  outputs: listing

realpath, grealpath:
  options: {relative: [--relative-to, --relative-base]}
  effects:
    - {outputs: full-path, unless: relative}

readlink, greadlink:
  flags: {resolve: [-f, -e, -m, --canonicalize, --canonicalize-existing, --canonicalize-missing]}
  effects:
    - {outputs: full-path, if: resolve}

dirname:
  complete: true
  outputs: folder-name

basename:
  complete: true
  options: {suffix: [-s, --suffix]}
  effects:
    - {outputs: file-name, unless: [suffix, second]}

# Facts about files.
du:
  complete: true
  flags: {other: [-a, -c, -h, -k, -m, -s]}
  options: {other: [-d, --max-depth]}

? stat, gstat, file, df, tree, eza, exa, lsd, dir, vdir, dust, ncdu, namei, pathchk, locate,
  which, whereis, whatis, lsattr, getfacl, mdls, lsof, fuser, findmnt, mountpoint, lsblk, blkid,
  inotifywait, fswatch, cygpath, wslpath, cloc, tokei, scc
: {}

# Owners and permissions.
chmod, chown, chgrp:
  flags: {recursive: [-R, --recursive]}
  options: {reference: [--reference], other: [--from]}
  # The mode or the owner is taken for a path too, as `chmod -x a` has no other operand.
  operands: {chmods: all}

chattr, chflags, chcon, restorecon, setfacl, xattr, sync: {}

# These show a file to the person at the machine, and not to the caller.
open, xdg-open, code, cursor, subl, zed, idea: {}

# Their operands are not files.
sleep, seq, whoami: {complete: true}

? yes, expr, uname, hostname, id, groups, nproc, uptime, free, ps, pgrep, pkill,
  killall, top, ss, netstat, ping, dig, nslookup, host, tput, clear, getconf, getent, locale,
  apropos
: {}

uuidgen:
  outputs: unique-name
