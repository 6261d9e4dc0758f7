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
