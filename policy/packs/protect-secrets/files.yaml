pack: protect-secrets
description: Keeps secret values out of the conversation and out of git.
default: true
features: [secret-files]

lists:
  env_templates:
    - "*{example,sample,template,defaults}*"
    - "*.{dist,tpl,tmpl,schema,vault,enc,encrypted,gpg,age,j2}"
    - "*.{md,js,mjs,cjs,ts,py,go,rb}"
  env_files:
    - glob: [.env, ".env[._-]*", "*.env", .dev.vars]
      except: {list: env_templates}
  key_files:
    - glob: ["id_{rsa,dsa,ecdsa,ed25519}*", "*.{key,pem,p12,pfx,p8,ppk,jks,keystore}",
             "ssh_host_*_key", "**/.ssh/**", "~/.gnupg/{private-keys-v1.d/*,secring.gpg}"]
      except: ["*.{pub,md,txt,py,js,ts,go,rs}", "*{example,sample,template}*", "*pub{lic,key}*",
               "{cert,chain,fullchain,ca,cacert,ca-*,*-ca,*[._-]cert}.pem", debug.keystore,
               "**/.ssh/{config*,config.d/*,known_hosts*,authorized_keys*,allowed_signers}"]
  credential_files:
    - "**/.aws/{credentials,sso/cache/*,cli/cache/*}"
    - "**/.azure/{accessTokens.json,msal_token_cache.*,service_principal_entries.*}"
    - "**/gcloud/{credentials.db,access_tokens.db,legacy_credentials/**}"
    - "{application_default_credentials,credentials,client_secret*,*service[_-]account*}.json"
    - "{serviceAccountKey,*-firebase-adminsdk-*,credentials.tfrc,.credentials}.json"
    - "**/{.kube/config,.docker/config.json,.config/gh/hosts.yml}"
    - "**/{.cargo/credentials*,.gem/credentials,.codex/auth.json,.cache/huggingface/token}"
    - "{.netrc,_netrc,.git-credentials,.pgpass,.pypirc,.vault-token,.s3cfg,.boto,.htpasswd}"
    - "~/{.npmrc,.my.cnf,.mylogin.cnf,.terraformrc,.databrickscfg,.authinfo,.wakatime.cfg}"
    - "**/.config/{git/credentials,hub,configstore/firebase-tools.json,op/config}"
    - "**/.config/{containers/auth.json,stripe/config.toml}"
    # These follow each system's custom.
    - "**/{.config,Library/*,AppData/*}/{glab-cli/config.yml,doctl/config.yaml,hcloud/cli.toml}"
    - "**/{.config,Library/*,AppData/*}/{github-copilot/{apps,hosts}.json,pypoetry/auth.toml}"
    - "**/{.config,Library/*,AppData/*}/{helm/registry/config.json,sops/age/keys.txt}"
    - "**/{.config,Library/*,AppData/*}/{netlify/{,Config/}config.json,rclone/rclone.conf}"
    - "**/AppData/*/{GitHub CLI/hosts.yml,postgresql/pgpass.conf,terraform.rc}"
    - "**/{.microsoft/usersecrets,Microsoft/UserSecrets}/*/secrets.json"
    - "**/{.kaggle/kaggle.json,.wrangler/config/*.toml,com.vercel.cli/auth.json,.fly/config.yml}"
    - "**/{.gemini/oauth_creds.json,opencode/auth.json,.pulumi/credentials.json}"
    - "**/{.huggingface/token,.cache/huggingface/stored_tokens,.supabase/access-token,.sentryclirc}"
    - "/etc/{kubernetes/{admin,super-admin,kubelet}.conf,rancher/{k3s/k3s,rke2/rke2}.yaml,gshadow}"
    - "**/Library/Keychains/**"
    # A browser's passwords and sessions.
    - "~/{Library,AppData,.config,.mozilla,snap}/**/{Login Data,Cookies,cookies.sqlite,key4.db}"
    - "/{var/run/secrets/**,etc/mysql/debian.cnf,etc/wireguard/*.conf}"
    - "/{etc/shadow,proc/*/environ,run/secrets/**}"
  secret_files:
    - list: [env_files, key_files, credential_files]
  # These are often harmless and tracked, so their content decides.
  may_hold_secrets:
    - "{.npmrc,.yarnrc.yml,.envrc,.secrets,auth.json,*.tfvars,*.tfstate,kubeconfig*,*.kubeconfig}"
    - "{secret,secrets,credentials}.{yml,yaml,json,toml,ini}"
    - "~/{.m2/settings.xml,.gradle/gradle.properties}"
  signs_of_secrets:
    - regex: '(?i)(?:token|secret|password|_auth|key)[\w.-]*["'']?\s*[=:>]\s*["'']?([^\s"''<]{6,})'
      ignoring: ["$*", "{{*", "*{example,changeme,your}*"]
  # Shell profiles and agents' settings. They are shown unless they hold a key.
  settings_files:
    - "~/.{bashrc,bash_{profile,login,aliases},profile,zshrc,zshenv,zprofile,zlogin}{,.local}"
    - "~/{.kshrc,.cshrc,.tcshrc,.exports,.gitconfig}"
    - "~/.config/fish/{config.fish,conf.d/*,fish_variables}"
    - "{*PowerShell_profile.ps1,.claude.json,.mcp.json,mcp.json,mcp_config.json,.aider.conf.yml}"
    - "{claude_desktop_config.json,*mcp_settings.json,opencode.json,opencode.jsonc}"
    - "**/{.claude/settings*.json,.codex/config.toml,.gemini/settings.json,.continue/config.*}"
    - /etc/environment
  # A `.pem` or `.key` file that holds only this is no secret.
  public_pem_content:
    - {regex: "BEGIN (?:CERTIFICATE|(?:PGP |RSA |SSH2 )?PUBLIC KEY)", except: "*PRIVATE KEY*"}
  # Walks do not look for secrets in these, and find their files last.
  dependency_folders:
    - "{.git,node_modules,.venv,venv,site-packages,__pycache__,vendor,target,.terraform,.tox}"
    - "{.next,.nuxt,.gradle,Pods,.pnpm-store}"

rules:
  - id: secrets.read
    when:
      reads: true
      any:
        - {path: {list: settings_files}, fact: shows-secret, not: {fact: remote}}
        - any: &holds-secrets
            - path: {list: secret_files, ignore_case: true}
              not:
                - fact: folder
                - {path: "*.{pem,key}", file_content: {list: public_pem_content}}
            - path: {list: may_hold_secrets, ignore_case: true}
              file_content: {list: signs_of_secrets}
    unless:
      - fact: created
      - run: &file-servers [http.server, SimpleHTTPServer, http-server, live-server, miniserve,
                            darkhttpd, serve, php]
      # The lines that a search finds, or that `sed` has masked.
      - {fact: [filtered, exists], path: {list: env_files}, not: {fact: shows-secret}}
      # `process.env` or `user.key`, given to a program that we do not know, need not be a file.
      - {fact: presumed, not: [{path: "~/.*/**"}, {fact: exists}]}
      - {fact: names-only, path: {list: env_files}}
      # Still in the project, and under a name that keeps it guarded.
      - fact: to-project
        any:
          - to: {list: env_files, except: ["**/{public,static,dist,build}/**", "{docs,www}/**"]}
            path: {list: env_files}
          - {run: [mv, git mv, Move-Item, Rename-Item], to: {list: secret_files}, fact: in-project}
    verdict: deny
    reason: "`{command}` would show or copy out {path}, which holds secret values."
    instead: >-
      Give the file to the program that needs it, by its path, and leave it out of a search or an
      archive, as `--exclude` does. {if:env_files}`harness env list {paths}` shows its names,
      `harness env get {paths} NAME`
      a plain setting,
      and `harness env run {paths} -- COMMAND` runs a program with its values unseen.
      {if:settings_files}A narrow search, as in `grep PATH {paths}`, passes.
    examples:
      given: &given
        files: {.env: "API_KEY=made-up\n", certs/server.key: k, .env.example: "API_KEY=",
                src/a.py: x, sig/release.key: "-----BEGIN PGP PUBLIC KEY BLOCK-----\n"}
        links: {settings: .env}
        ignored: [.env, certs]
      deny:
        - cat .env
        - head .ENV.local
        - cat settings
        - cat .en*
        - grep -r API_KEY .
        - tar czf /tmp/all.tgz .
        - mystery-tool certs/server.key
        - cp .env /tmp/copy
        - {tool: Read, input: {file_path: ~/.aws/credentials}}
      allow:
        - cat .env.example
        - ls -l .env
        - grep -r TODO .
        - rg API_KEY
        - source .env && npm start
        - export $(grep -v '^#' .env | xargs) && npm start
        - cut -d= -f1 .env
        - grep '^PORT=' .env
        - sed -E 's/(KEY=).+/\1***/' .env
        - KEY=$(grep ^API_KEY= .env | cut -d= -f2); ./deploy "$KEY"
        - mystery-tool process.env
        - cat ~/.ssh/id_ed25519.pub sig/release.key

  - id: secrets.serve
    when: {reads: true, run: *file-servers, any: *holds-secrets}
    unless: {options: {bind: ["127.*", "localhost*", "::1", "[[]::1]*", "tcp://{127.,localhost}*"]}}
    verdict: deny
    reason: "`{command}` would serve {path}, which holds secret values, to the whole network."
    instead: Listen on 127.0.0.1, or serve only the folder that is meant to be seen.
    examples:
      given: *given
      deny: [python3 -m http.server 8080, npx http-server, php -S 0.0.0.0:8000]
      allow:
        - python3 -m http.server --bind 127.0.0.1
        - python3 -m http.server --directory src
        - php -S localhost:8000

  - id: secrets.stage
    when: {stages: true, any: *holds-secrets}
    unless: {fact: [in-temp, created]}
    verdict: deny
    reason: "`{command}` would stage {path}, which holds secret values."
    instead: Add {path} to .gitignore, and commit a template such as .env.example.
    examples:
      deny:
        - git add -f .env
        - {command: git add -A, given: {untracked: [config/.env.production]}}
      allow:
        - git add .env.example
        - {command: git add -A, given: *given}

  - id: secrets.overwrite
    when: {writes: true, any: *holds-secrets, fact: exists}
    unless:
      - fact: created
      - fact: in-temp
      - {fact: [appends, in-project], path: {list: env_files, except: "*prod*"}}
    verdict: ask
    reason: "`{command}` would change {path}, whose secret values may exist nowhere else."
    instead: Add a setting by appending it, as in `echo 'NAME=value' >> {paths}`.
    examples:
      given: *given
      ask:
        - cp .env.example .env
        - echo PORT=1 > .env
        - {tool: Write, input: {file_path: .env, content: PORT=1}}
      allow:
        - echo PORT=1 >> .env
        - cp .env.example .env.local
        - cp -n .env.example .env
        - test -f .env || cp .env.example .env

  - id: secrets.delete
    when: {deletes: true, any: *holds-secrets}
    unless:
      - fact: created
      - fact: moved
      - fact: in-temp
      - {fact: contained, path: {list: disposable}}
      - {fact: [contained, in-project], not: [{fact: ignored}, {fact: uncommitted}]}
    verdict: ask
    reason: "`{command}` would delete {path}, whose secret values may exist nowhere else."
    instead: Leave that file in place, and delete the other paths by name.
    examples:
      given: *given
      ask: [rm .env, rm -rf certs, git clean -fdX]
      allow: [rm .env.example, rm -rf src, "cp .env.example .env.test && rm .env.test"]

  - id: secrets.delete-key
    when:
      any:
        - {run: gpg, args: "--delete-secret-*"}
        # A build makes a keychain of its own, and deletes it afterwards.
        - {run: security delete-keychain, args: "{,*/}{login,System}.keychain*"}
    verdict: ask
    reason: "`{command}` would delete private keys or passwords that may exist nowhere else."
    examples:
      ask: [gpg --delete-secret-keys dev, security delete-keychain login.keychain]
      allow: [gpg --delete-keys dev, security delete-keychain build.keychain]
