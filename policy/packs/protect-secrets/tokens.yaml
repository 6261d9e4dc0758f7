pack: protect-secrets

lists:
  token_shapes:
    - regex:
        - '\bgh[pousr]_[A-Za-z0-9]{30,}'
        - '\bgithub_pat_\w{40,}'
        - '\bglpat-[\w-]{20,}'
        - '\b(?:AKIA|ASIA)[A-Z0-9]{16}\b'
        - '\bsk-(?:ant|proj|svcacct|admin|or)-[\w-]{24,}'
        - '\bsk-[A-Za-z0-9]{32,}'
        - '\b[sr]k_live_[A-Za-z0-9]{16,}'
        - '\bwhsec_[A-Za-z0-9]{24,}'
        - '\bxox[abeprs]-[A-Za-z0-9-]{20,}'
        - 'hooks\.slack\.com/services/T\w+/B\w+/\w{20,}'
        - '\bAIza[\w-]{33,}'
        - '\bGOCSPX-[\w-]{24,}'
        - '\bnpm_[A-Za-z0-9]{30,}'
        - '\bpypi-AgE[\w-]{40,}'
        - '\bhf_[A-Za-z0-9]{30,}'
        - '\bSG\.[\w-]{20,}\.[\w-]{30,}'
        - '\bdo[opr]_v1_[a-f0-9]{60,}'
        - '\bshp(?:at|ca|pa|ss)_[a-fA-F0-9]{32}'
        - '\bdckr_pat_[\w-]{24,}'
        - '\bhvs\.[\w-]{24,}'
        - '\bsbp_[a-f0-9]{40}'
        - '\blin_api_[A-Za-z0-9]{36,}'
        - '\bgsk_[A-Za-z0-9]{40,}'
        - '\bAGE-SECRET-KEY-1[A-Z0-9]{50,}'
        - 'AccountKey=([A-Za-z0-9+/]{80,}=*)'
        - '(?i)aws_secret_access_key["'']?\s*[=: ]\s*["'']?([A-Za-z0-9+/]{40})\b'
        - '-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\\[nr]|[\s"''+,]|[\w-]+: [^\n]*\n)*([A-Za-z0-9+/]{32,}(?:[A-Za-z0-9+/=\s]|\\n)*)'
  # Never shown in a message or a log, although they stop no call.
  secret_values:
    - regex:
        - '(?i)(?:token|secret|passw(?:or)?d|_pwd|_pass|[_-]key|apikey|credentials?)\w*["'']?\s*[=:]\s*(?:"([^"$][^"]*)|''([^'']+)|([^\s"''$]+))'
        - '(?i)--(?:password|token|secret|api-key)\s+["'']?([^\s"''$-][^\s"'']*)'
        - '://[^\s/:@]*:([^\s/@$]+)@'
        - '(?i)\b(?:bearer|basic|authorization: token) +([\w.~+/=-]{8,})'
        - '\b(?:mysql|mariadb)\w*\b[^|;&]* -p["'']?([^\s"''$]+)'
        - '\b(?:redis-cli\b[^|;&]* -a|sshpass -p|login\b[^|;&]* -p) *["'']?([^\s"''$]+)'
        - '\bcurl\b[^|;&]* (?:-u|--user) *["'']?[^\s:]*:([^\s"''$]+)'
        - '\beyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]+'
        - '\b[A-Z][A-Z0-9_]*=["'']?([^\s"''$]+)[^>|;&]*>>?\s*\S*\.env'
  placeholders:
    - glob: ["*{example,xxxx,your,placeholder,changeme,dummy,fake,redacted,replace,insert}*",
             "*{00000000,aaaaaaaa}*"]
      ignore_case: true
  secret_variables:
    - glob: ["*{TOKEN,SECRET,PASSWORD,PASSWD,PASSPHRASE,APIKEY,CREDENTIAL}*", "*_KEY_BASE",
             "*_{KEY,PASS,PWD,PAT,DSN,AUTH}", "*{DATABASE,DB,POSTGRES,MYSQL,REDIS}_UR[LI]",
             "MONGO*_UR[LI]", "*CONNECTION_STRING", "*WEBHOOK_URL"]
      except: ["*_{FILE,PATH,DIR,NAME,ID,ARN,COUNT,LIMIT,TTL,LENGTH,TYPE,ENDPOINT,ENABLED,EXPIRY}",
               "*{TOKENS,TOKENIZER,PUBLIC,PUBLISHABLE,TOKEN_URL}*", GOOGLE_APPLICATION_CREDENTIALS,
               "*{CACHE,SORT,PRIMARY,PARTITION,PROJECT,ISSUE,OBJECT,S3}_KEY"]
  # What a listing of the environment is taken to hold, besides the variables that the hook has.
  assumed_variables: [GITHUB_TOKEN, GH_TOKEN, NPM_TOKEN, AWS_SECRET_ACCESS_KEY, AWS_SESSION_TOKEN,
                      ANTHROPIC_API_KEY, OPENAI_API_KEY, STRIPE_SECRET_KEY, AZURE_CLIENT_SECRET,
                      DATABASE_URL, DB_PASSWORD, PGPASSWORD, API_KEY]

rules:
  - id: secrets.print
    when: {prints: {list: secret_variables}}
    verdict: deny
    reason: "This would print a secret value ({name}) into the conversation."
    instead: >-
      Use it without showing it, or test it with `test -n "$GITHUB_TOKEN" && echo set`.
      `env | cut -d= -f1` lists the names.
    examples:
      deny:
        - echo $GITHUB_TOKEN
        - printenv
        - env | grep -i token
        - gh auth token
        - T=$(gh auth token); echo "token $T" | base64
      allow:
        - printenv PATH
        - env | grep NODE_ENV
        - echo ${GITHUB_TOKEN:+set} ${#GITHUB_TOKEN}
        - gh auth token | docker login --password-stdin
        - 'curl -H "Authorization: Bearer $GITHUB_TOKEN" https://example.invalid'

  # The examples spell one character of each made-up key as an escape, so that no scanner trips on them.
  - id: secrets.key-in-command
    when:
      any:
        - tool: [Bash, Monitor, PowerShell]
          content: &a-key {list: token_shapes, ignoring: {list: placeholders}}
        - all: [{args: {longer_than: 19}}, {args: *a-key}]   # as the shell joins its quotes
    verdict: deny
    reason: The command holds a credential, which would stay in logs and the shell's history.
    instead: Read it from a variable or an env file, as in `harness env run .env -- npm start`.
    examples:
      deny: ["export GH_TOKEN=ghp\x5fR8x2kQ9mT4vL7nB1cW6yH3jF5sD0aZ8eU2oP"]
      allow: ["export GH_TOKEN=ghp\x5fxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx", grep -r ghp_ src]

  - id: secrets.key-in-file
    when: {writes: true, content: *a-key, fact: [file-tool, in-project], not: {fact: ignored}}
    verdict: deny
    reason: A credential would be written to {path}, which git does not ignore.
    instead: Have the code read it from the environment, and leave the value to a person.
    examples:
      given: {ignored: [local]}
      deny: [{tool: Write, input: {file_path: a.py, content: "KEY = 'AK\x49AQ7R2M9T4V6B1N8C3'"}}]
      allow:
        - {tool: Write, input: {file_path: a.py, content: "KEY = 'AK\x49AIOSFODNN7EXAMPLE'"}}
        - {tool: Write, input: {file_path: local/a.py, content: "KEY = 'AK\x49AQ7R2M9T4V6B1N8C3'"}}

  - id: secrets.key-in-commit
    when: {commits: true, content: *a-key}
    verdict: deny
    reason: What this would commit holds a credential.
    instead: "`git status --short` lists the files. Take the value out, and stage them again."
    examples:
      given: {untracked: [a.py], files: {a.py: "KEY = 'AK\x49AQ7R2M9T4V6B1N8C3'"}}
      deny: ["git add -A && git commit -m 'fix: a'"]
      allow: ["git commit -am 'fix: a'"]
