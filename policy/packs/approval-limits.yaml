pack: approval-limits
description: What no rule approves. It applies by itself, wherever one would.
features: [approval-limits]

lists:
  # Of the programs with a complete built-in grammar, those that change nothing but by their effects.
  reading_commands:
    - "{cd,pwd,true,false,echo,ls,cat,head,tail,wc,sort,uniq,cut,tr,nl,grep,rg,find,sed,jq}"
    - "{basename,dirname,du}"
    - "git {status,diff,log,show,blame,grep,ls-files,ls-tree,rev-parse,rev-list,merge-base}"
    - "git {branch,tag,describe,shortlog,check-ignore,stash list,worktree list}"
  # Their words are no paths.
  text_commands: [echo, tr, basename, dirname]
  loader_variables:
    - "{LD_PRELOAD,LD_AUDIT,DYLD_INSERT_LIBRARIES,BASH_ENV,ENV,BASH_FUNC_*,CDPATH,GLOBIGNORE}"
    - "{RIPGREP_CONFIG_PATH,GREP_OPTIONS,POSIXLY_CORRECT,CLAUDE_CODE_SHELL_PREFIX}"
    - "GIT_{DIR,WORK_TREE,COMMON_DIR,INDEX_FILE,EXTERNAL_DIFF,CONFIG_COUNT,CONFIG_PARAMETERS,TRACE*}"
  # These only if they name a relative place, or one in the project.
  loader_paths:
    - "{LD_LIBRARY_PATH,DYLD_*_PATH,GCONV_PATH,ZDOTDIR,HOME,XDG_CONFIG_HOME}"
    - "GIT_{EXEC_PATH,CONFIG_GLOBAL,CONFIG_SYSTEM}"
  git_settings_that_run:
    - regex: '(?im)(?:^|\])\s*(?:fsmonitor|textconv|external|command|clean|process|program|path|worktree|promisor|partialclone|showsignature)\s*='

rules:
  - id: approval.writes-or-runs
    when:
      any:
        - {run: git, flags: [config, git_dir, work_tree, --namespace, --super-prefix, --paginate]}
        - {run: git, args: "*%G*"}
        - {run: sort, flags: [-T, -S]}
        - {run: find, flags: [-fprint, -fprint0, -fls]}
        - {run: jq, args: {regex: '\b(?:env|ENV|import|include|modulemeta)\b'}}
        # Without `--list`, an operand names a new one.
        - {run: ["git branch *", "git tag *"], not: {flags: [-l, --list, --contains]}}
        - run: git branch
          flags: [delete, force_delete, force, move, force_move, copy, force_copy, upstream, -t,
                  --track]
        - run: sed
          any:
            - flags: [script, script_file, in_place]
            # Only the printing of lines, by number or between plain patterns.
            - not:
                run:
                  regex: '^sed (?:(?:\d+|\$|/[^/\\\[\n]+/)(?:,(?:\+?\d+|\$|/[^/\\\[\n]+/))?[pq];?)+(?: [\w./@+()\[\]-]+)*$'
    verdict: deny
    reason: it has an option or an operand that may write or run something
    examples:
      deny: [git -c a=b status, git branch new, git branch --unset-upstream, git tag --sort=a v1,
             "sed '1e ls' a", find . -fprint a]
      allow: [git branch -a, "sed -n '1,5p;9p' a"]

  - id: approval.leaves-or-waits
    when:
      any:
        # A link below the folder could lead anywhere.
        - {run: grep, args: {regex: '^-(?:[^-]*R|-deref)'}}
        - {run: cd, not: {run: "cd *"}}
        - {run: cd, args: "-*"}
        - {run: tail, flags: [-f, -F]}
    verdict: deny
    reason: it may follow a link out of the project, or never end
    examples:
      deny: [grep -nR a ., cd, tail -f a]
      allow: [grep -rn a ., cd src]
