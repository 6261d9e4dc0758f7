# Programs that make and use keys. Most never show the private part.

ssh-add, ssh-copy-id, ssh-keyscan, ssh-agent, keytool, mkcert, certbot, cosign, minisign: {}

ssh-keygen:
  flags:
    existing: [-l, -y, -e, -i, -p, -c, -B, -H, -L, -Q]
  options:
    file: [-f]
    existing: [-F, -R, -r, -s, -Y]
    other: [-a, -b, -C, -E, -I, -m, -N, -n, -O, -P, -t, -V, -z]
  effects:
    - {loads: file, if: existing}
    - {writes: file, unless: existing}

openssl:
  style: single-dash
  flags:
    public: [-pubout, -pubin, -nokeys, -RSAPublicKey_out]
    no_output: [-noout]
    text: [-text]
  options:
    source: [-in]
    output: [-out, -keyout]
    key: [-key, -inkey, -signkey, -keyfile, -kfile, -cert, -certfile, -CA, -CAkey, -CAfile, -sign,
          -prverify, -signature, -config, -extfile]
    other: [-addext, -algorithm, -connect, -days, -inform, -name, -newkey, -outform, -pass, -passin,
            -passout, -pkeyopt, -servername, -subj]
  operands: {reads: source, loads: key, writes: output}
  subcommands:
    x509, req, crl, verify, ca, s_client, s_server, genrsa, genpkey, ecparam, dhparam, rand:
      operands: {loads: [source, key], writes: output}
    rsa, dsa, ec, pkey, pkcs8, pkcs12:
      effects:
        - {reads: source, unless: [public, no_output]}
        - {reads: source, if: text, args: [-noout, -pubout]}
        - {loads: [source, key]}
        - {writes: output}
        - {outputs: summary, if: [public, no_output], unless: text}
    dgst, md5, sha1, sha256, sha384, sha512:
      operands: {reads: all, loads: key, writes: output}
      outputs: summary

gpg:
  flags:
    dry_run: [-n, --dry-run]
    export_secret: [--export-secret-keys, --export-secret-subkeys]
    shows_nothing: [-k, -K, -b, --import, --verify, --list-keys, --list-secret-keys, --show-keys,
                    --fingerprint, --detach-sign, --export]
    other: [--sign]
  options:
    output: [-o, --output]
    key: [--passphrase-file, --keyring, --homedir]
    other: [-r, -u, --recipient, --local-user, --default-key, --keyserver, --passphrase,
            --passphrase-fd, --pinentry-mode]
  effects:
    - {reads: all, unless: [shows_nothing, export_secret]}
    - {loads: key}
    - {writes: output}
    - {outputs: secret, if: export_secret, unless: output}
    - {outputs: summary, if: shows_nothing}

age, rage:
  options:
    key: [-i, -R, --identity, --recipients-file]
    output: [-o, --output]
    other: [-r, --recipient]
  operands: {reads: all, loads: key, writes: output}
