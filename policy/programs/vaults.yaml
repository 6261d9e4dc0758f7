# Password managers and secret stores: which of their commands print a secret.

vault, bao:
  style: single-dash
  flags: {help: [-h, -help], dry_run: [-output-curl-string, -output-policy]}
  options: {other: [-address, -field, -format, -mount, -namespace]}
  effects:
    - {reads: all, extract: {regex: '^(?:[^=]*=)?@(.+)'}}
    - {outputs: unknown, args: "read*sys/*"}
    - {outputs: secret, args: ["{kv get,read,unwrap,print token,token create,token lookup}{, *}"]}

# The keychain of macOS.
security:
  subcommands:
    find-generic-password, find-internet-password:
      flags: {reveal: [-g, -w]}
      options: {other: [-a, -c, -C, -d, -D, -G, -j, -l, -p, -P, -r, -s, -t]}
      effects:
        - {outputs: secret, if: reveal}
    dump-keychain:
      flags: {reveal: [-d]}
      effects:
        - {outputs: secret, if: reveal}

Get-Secret, Get-AzKeyVaultSecret:
  style: powershell
  flags: {reveal: [-AsPlainText]}
  options: {other: [-Name, -Vault, -VaultName, -Version]}
  effects:
    - {outputs: secret, if: reveal}

netsh:
  effects:
    - {outputs: secret, args: {regex: '(?i)^wlan show profiles? .*\bkey=clear\b'}}

secret-tool:
  effects:
    - {outputs: secret, args: [lookup, search]}

keyring:
  effects:
    - {outputs: secret, args: get}

# `pass NAME` is `pass show NAME`.
pass, gopass:
  flags: {clipboard: [-c, --clip]}
  effects: &shows-entry
    - {outputs: secret, if: all, unless: clipboard}
  subcommands:
    show, generate:
      effects: *shows-entry
    cp, edit, find, git, help, init, insert, list, ls, mv, rm, search, sync, version: {}

bw:
  effects:
    - {outputs: secret, args: ["{get password,get item,get notes,get totp,list items,unlock}*"]}

sops:
  flags: {decrypt: [-d, --decrypt], in_place: [-i, --in-place]}
  options: {output: [--output], other: [--age, --config, --extract, --input-type, --output-type]}
  effects:
    - {writes: output}
    - {outputs: secret, if: decrypt, unless: [in_place, output]}
  subcommands:
    decrypt:
      effects:
        - {writes: output}
        - {outputs: secret, unless: [in_place, output]}
    exec-env:
      operands: {interprets: second}

ansible-vault:
  effects:
    - {outputs: secret, args: view}
