# Programs that format, partition or wipe a device.

mkfs, mkfs.*, mkswap, mkdosfs, mkntfs, newfs, newfs_apfs, newfs_hfs, newfs_msdos:
  options: {other: [-t, -L, -U, -n, --type, --label, --uuid]}
  operands: {writes: all}

mke2fs, mkfs.ext2, mkfs.ext3, mkfs.ext4:
  flags: {dry_run: [-n]}
  options: {other: [-b, -C, -d, -E, -g, -G, -i, -I, -J, -L, -m, -M, -N, -o, -O, -t, -T, -U]}
  operands: {writes: first}

wipefs:
  flags: {erase: [-a, --all], dry_run: [-n, --no-act]}
  options: {erase: [-o, --offset], other: [-t, -O, --types, --output]}
  effects:
    - {writes: all, if: erase}

blkdiscard:
  options: {other: [-o, -l, -p, --offset, --length, --step]}
  operands: {writes: all}

badblocks:
  flags: {write: [-w]}
  options: {other: [-b, -c, -i, -o, -p, -t]}
  effects:
    - {writes: first, if: write}

fdisk, gdisk, cfdisk, cgdisk:
  flags: {list: [-l, -x, -s, --list, --list-details, --getsz]}
  options: {other: [-b, -o, -t, -w, -W, --sector-size, --output, --type, --wipe]}
  effects:
    - {writes: all, unless: list}

sfdisk:
  flags:
    list: [-l, -d, -J, -F, -s, -g, -V, --list, --dump, --json, --list-free, --show-size, --verify]
    dry_run: [-n, --no-act]
  options: {other: [-N, -o, -w, -W, -X, --partno, --output, --wipe, --label]}
  effects:
    - {writes: first, unless: list}

sgdisk:
  flags:
    change: [-z, -Z, -o, -g, -G, -e, -s, --zap, --zap-all, --clear, --mbrtogpt, --sort]
    dry_run: [-P, --pretend]
  options:
    change: [-n, -N, -d, -t, -c, -l, --new, --delete, --typecode, --change-name, --load-backup]
    copy: [-R, --replicate]
    other: [-a, -b, -i, --backup, --info]
  effects:
    - {writes: all, if: change}
    - {writes: copy}

parted:
  flags: {list: [-l, --list]}
  options: {other: [-a, --align]}
  effects:
    - {writes: first, args: [mklabel, mktable, mkpart, rm, resizepart, set, toggle, name]}
    - {writes: first, unless: [list, second]}

cryptsetup:
  options: {key: [-d, --key-file], other: [-c, -h, -s, --cipher, --hash, --key-size, --type]}
  operands: {loads: key}
  subcommands:
    luksFormat, luksErase, erase, reencrypt:
      operands: {writes: first}

diskutil:
  subcommands:
    eraseDisk, eraseVolume, zeroDisk, randomDisk, secureErase, reformat:
      operands: {writes: last}
    partitionDisk:
      operands: {writes: first}
