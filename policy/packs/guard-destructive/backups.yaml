pack: guard-destructive

rules:
  - id: machine.erase-backup
    when:
      any:
        - run:
            - "tmutil {delete*,thinlocalsnapshots}"
            - "{vssadmin delete,wmic shadowcopy ** delete,wbadmin delete,Disable-ComputerRestore}"
            - "{restic ** forget,borg ** {delete,prune},kopia snapshot delete,snapper ** delete}"
            - "{velero backup delete,pgbackrest ** {expire,stanza-delete},wal-g delete}"
            - "{Clear-RecycleBin,trash-empty}"
        - {run: timeshift, args: [--delete, --delete-all]}
        - {run: gio trash, args: --empty}
        - {run: osascript, args: {regex: '(?i)\bempty (?:the )?trash\b'}}
    unless: {args: [-n, --dry-run]}
    verdict: ask
    reason: "`{command}` would delete backups, snapshots or the trash, which may be the last copy."
    examples:
      ask: [tmutil deletelocalsnapshots /, vssadmin delete shadows /all, borg delete /backup,
            restic -r /backup forget --keep-last 1, gio trash --empty]
      allow: [tmutil listlocalsnapshots /, restic forget --keep-last 1 --dry-run, gio trash build]
