# git. Its models read these options by name. A subcommand that is not listed is looked up as an alias.
git:
  model: git
  options_first: true
  options:
    chdir: [-C]
    config: [-c, --config-env]
    git_dir: [--git-dir]
    work_tree: [--work-tree]
    other: [--namespace, --super-prefix, --attr-source]
  flags:
    other: [-p, -P, --paginate, --no-pager, --bare, --no-replace-objects, --literal-pathspecs,
            --glob-pathspecs, --noglob-pathspecs, --icase-pathspecs, --no-optional-locks,
            --no-lazy-fetch, --no-advice]
  subcommands:
    add:
      aliases: [stage]
      model: git-add
      flags:
        all: [-A, --all]
        update: [-u, --update]
        force: [-f, --force]
        dry_run: [-n, --dry-run]
    commit:
      model: git-commit
      flags:
        all: [-a, --all]
        no_verify: [-n, --no-verify]
        amend: [--amend]
        help: [-h]
        dry_run: [--dry-run]
        other: [--allow-empty, --no-edit, --verbose]
      options:
        message: [-m, --message]
        file: [-F, --file]
        trailer: [--trailer]
        fixup: [--fixup, --squash]
        other: [-C, -c, -t, --reuse-message, --reedit-message, --author, --date, --template,
                --cleanup, --pathspec-from-file]
      attached:
        other: [-u, -S, --untracked-files, --gpg-sign]
    merge:
      model: git-merge
      flags:
        no_commit: [--ff-only, --no-commit, --squash, --abort, --quit]
        resumes: [--continue]
        no_verify: [--no-verify]
        other: [--ff, --no-ff]
      options:
        message: [-m, --message]
        file: [-F, --file]
        other: [-s, -X, --strategy, --strategy-option]
    cherry-pick, revert:
      model: git-merge
      flags:
        no_commit: [-n, --no-commit, --abort, --quit]
      options:
        other: [-m, -X, --mainline, --strategy, --strategy-option]
    am:
      model: git-merge
      flags:
        no_commit: [--abort, --quit, --show-current-patch]
        no_verify: [-n, --no-verify]
    rebase:
      flags:
        no_verify: [--no-verify]
      options:
        command: [-x, --exec]
        other: [--onto, -s, -X]
      effects: [{interprets: command}]
    pull:
      flags:
        no_verify: [--no-verify]
      effects: [&remote {reaches: first, or: here}]
    push:
      model: git-push
      flags:
        force: [-f, --force]
        delete: [-d, --delete]
        all: [--all, --branches]
        mirror: [--mirror]
        tags: [--tags]
        help: [-h]
        no_verify: [--no-verify]
        dry_run: [-n, --dry-run]
        other: [-u, --set-upstream, --force-if-includes, --follow-tags]
      attached:
        lease: [--force-with-lease]
      options:
        other: [-o, --push-option, --repo, --receive-pack, --exec]
      effects: [*remote]

    checkout:
      model: git-checkout
      flags:
        force: [-f, --force]
        detach: [-d, --detach]
        side: [--ours, --theirs]
        track: [-t, --track]
      options:
        create: [-b, --orphan]
        recreate: [-B]
        pathspec_file: [--pathspec-from-file]
    switch:
      model: git-switch
      flags:
        force: [-f, --force, --discard-changes]
        detach: [-d, --detach]
        track: [-t, --track]
      options:
        create: [-c, --create, --orphan]
        recreate: [-C, --force-create]
    restore:
      model: git-restore
      flags:
        staged: [-S, --staged]
        worktree: [-W, --worktree]
        side: [--ours, --theirs]
      options:
        source: [-s, --source]
        pathspec_file: [--pathspec-from-file]
    reset:
      model: git-reset
      flags:
        hard: [--hard]
    read-tree:
      model: git-reset
      flags:
        hard: [-u]
        dry_run: [-n, --dry-run]
    checkout-index:
      flags:
        force: [-f, --force]
      options:
        prefix: [--prefix]
      effects: [{discards: all, or: here, if: force, unless: prefix}]
    clean:
      model: git-clean
      flags:
        force: [-f, --force]
        folders: [-d]
        ignored_too: [-x]
        only_ignored: [-X]
        help: [-h]
        dry_run: [-n, --dry-run]
      options:
        keep: [-e, --exclude]
    rm:
      model: git-rm
      flags:
        force: [-f, --force]
        cached: [--cached]
        dry_run: [-n, --dry-run]
      effects:
        # Without --force, git itself refuses to remove a file that has changes.
        - {discards: all, if: force, unless: cached}
    apply:
      flags:
        reverse: [-R, --reverse]
        cached: [--cached]
        dry_run: [--check, --stat, --numstat]
      # git diff | git apply -R
      effects: [{discards: input, or: here, if: reverse, unless: [cached, all]}]
    mv:
      flags:
        dry_run: [-n, --dry-run]
      effects: [{moves: all-but-last}]
    stash:
      model: git-stash
      flags:
        untracked: [-u, -a, --include-untracked, --all]
        partial: [-p, -S, --patch, --staged]
      options:
        other: [-m, --message]
      subcommands:
        push, save, pop, apply, drop, clear: {model: git-stash}
        list: {complete: true}
        show, branch, create, store: {}
    branch:
      model: git-branch
      complete: true
      flags:
        delete: [-d, --delete]
        force_delete: [-D]
        force: [-f, --force]
        move: [-m, --move]
        force_move: [-M]
        copy: [-c, --copy]
        force_copy: [-C]
        remotes: [-r, --remotes]
        show_current: [--show-current]
        lists: [-l, -a, --list, --all, --merged, --no-merged, --contains, --points-at]
        upstream: [-u, --set-upstream-to, --unset-upstream]
        other: [-v, -q, -t, --verbose, --quiet, --track]
      options:
        other: [--format, --sort]
    update-ref:
      model: git-update-ref
      options: {other: [-m]}
    worktree:
      subcommands:
        list: {complete: true, flags: {other: [-v, --porcelain]}}
        add:
          model: git-worktree
          flags: {detach: [-d, --detach]}
          options: {create: [-b, -B], other: [--reason]}
        remove:
          model: git-worktree
          flags: {force: [-f, --force]}
    init:
      model: git-init
      options: {other: [-b, --initial-branch, --template, --separate-git-dir]}
    remote:
      subcommands:
        add: {model: git-remote, options: {other: [-t, -m]}}
        update: {}
    submodule:
      subcommands:
        add: {effects: [{reaches: all}]}
        foreach:
          options_first: true
          flags: {other: [--recursive, -q, --quiet]}
          effects: [{interprets: all}]
        deinit:
          flags: {force: [-f, --force]}
          effects: [{discards: all, if: force}]
    bisect:
      subcommands:
        run: {options_first: true, effects: [{runs: all}]}

    rev-parse:
      model: git-rev-parse
      complete: true
      attached: {other: [--short]}
      flags:
        other: [-q, --verify, --quiet, --git-common-dir, --is-inside-work-tree, --show-prefix,
                --symbolic-full-name]
        toplevel: [--show-toplevel]
        git_folder: [--git-dir, --absolute-git-dir]
        short_name: [--abbrev-ref]
    ls-files:
      model: git-ls-files
      complete: true
      flags:
        other: [-c, -s, --cached, --stage, --error-unmatch]
        others: [-o, --others]
        modified: [-m, --modified]
        ignored: [-i, --ignored]
        standard: [--exclude-standard]
    diff:
      model: git-ls-files
      complete: true
      attached: &shown {other: [-U, --unified, --diff-filter, --color, --format, --pretty, --date,
                                --decorate, --word-diff]}
      implies: [modified, compares]
      flags:
        modified: []
        compares: []
        names: [--name-only]
        staged: [--cached, --staged]
        patch: [-p, -u, --patch]
        no_lines: [--stat, --numstat, --shortstat, --name-status, --quiet, -s, --no-patch, --raw]
        other: [-w, -b, -M, --check, --exit-code, --no-color, --no-ext-diff, --ignore-all-space]
      options: &log-options
        other: [-S, -G, -n, --grep, --author, --since, --until, --after, --before, --max-count]
      effects: [{reads: all, unless: [no_lines, names, patch]}, {reads: all, if: patch}]
      outputs: derived
    show, cat-file:
      complete: true
      attached: *shown
      flags: &no-lines
        no_lines: [--stat, --numstat, --shortstat, --name-only, --name-status, --quiet, -s,
                   --no-patch, -e, -t]
        patch: [-p, -u, --patch]
        other: ["-0", "-1", "-2", "-3", "-4", "-5", "-6", "-7", "-8", "-9", -i, -w, --oneline, --all,
                --graph, --reverse, --follow, --merges, --no-merges, --first-parent, --no-color,
                --no-decorate, --abbrev-commit, --left-right, --branches, --remotes, --not]
      options: *log-options
      effects:
        - {reads: all, unless: no_lines, args: "*:*", extract: {regex: '^[^:]*:(.+)'}}
        - {reads: after-dashes, unless: no_lines}
      outputs: derived
    log, whatchanged:
      complete: true
      attached: *shown
      flags: *no-lines
      options: *log-options
      effects: [{reads: all, if: patch}]
      outputs: derived
    blame, annotate:
      complete: true
      flags: {other: [-w, -s, --porcelain]}
      options: {other: [-L]}
      effects: [{reads: last}]
      outputs: derived
    grep:
      model: search
      complete: true
      implies: [recursive, skips_ignored]
      flags:
        recursive: []
        skips_ignored: []
        no_ignore: [--no-index, --no-exclude-standard]
        ignore_case: [-i, --ignore-case]
        extended: [-E, -P, --extended-regexp, --perl-regexp]
        fixed: [-F, --fixed-strings]
        word: [-w, --word-regexp]
        invert: [-v, --invert-match]
        no_lines: [-q, -c, -l, -L, --quiet, --count, --name-only, --files-with-matches]
        other: [-n, -h, -I]
      options:
        pattern: [-e]
        pattern_file: [-f]
        other: [-A, -B, -C, -m, --max-depth]
      effects: [{outputs: summary, if: no_lines}, {outputs: content}]
    config:
      flags:
        reads_only: [--get, --get-all, --get-regexp, -l, --list, --unset, --unset-all]
      options: {other: [-f, --file, --type]}
    credential:
      subcommands:
        fill:
          effects:
            - {outputs: unknown, args: "credential.helper="}
          outputs: secret
    credential-store, credential-cache, credential-osxkeychain, credential-manager:
      effects:
        - {outputs: secret, args: get}
    gc:
      attached: {prune: [--prune]}
    reflog:
      flags: {dry_run: [-n, --dry-run]}
      options: {expire: [--expire, --expire-unreachable]}
    prune, filter-repo:
      flags: {dry_run: [-n, --dry-run, --analyze]}
    status:
      complete: true
      flags: {other: [-b, -s, --branch, --porcelain, --short, --ignored]}
      attached: {other: [-u, --untracked-files]}
    fetch:
      flags: {force: [-f, --force], dry_run: [--dry-run]}
      options: {other: [--depth, --filter, -j, --jobs]}
      effects:
        - *remote
        # A forced refspec resets a local branch.
        - runs: all-but-first
          extract: {regex: '^\+[^:*]*:(?:refs/heads/)?([^*]+)$', ignoring: "refs/*"}
          before: [git, branch, -f]
        - runs: all-but-first
          if: force
          extract: {regex: '^[^:*]*:(?:refs/heads/)?([^*]+)$', ignoring: "refs/*"}
          before: [git, branch, -f]
    clone:
      options: {other: [-b, -c, -j, -o, --branch, --config, --depth, --filter, --origin]}
      effects: [{reaches: all}]
    ls-remote: {effects: [*remote]}
    tag:
      complete: true
      flags: {other: [-l, --list]}
      options: {other: [--sort, --format, --contains]}
    describe:
      complete: true
      flags: {other: [--tags, --always, --long, --exact-match]}
      attached: {other: [--abbrev]}
    rev-list, shortlog:
      complete: true
      flags: {other: [-n, -s, -e, --all, --count, --left-right, --no-merges, --oneline, --reverse]}
    ls-tree:
      complete: true
      flags: {other: [-d, -r, -l, --name-only, --long]}
    merge-base, check-ignore:
      complete: true
      flags: {other: [-v, --is-ancestor, --verbose]}
    show-ref, for-each-ref, symbolic-ref, check-attr, format-patch: {}
    archive:
      options: {added: [--add-file], other: [-o, --output, --format, --prefix]}
      operands: {reads: added}
    bundle, notes, range-diff, cherry, diff-tree, diff-index, name-rev, version, help: {}
    count-objects, fsck, hash-object, update-index, sparse-checkout, lfs, filter-branch: {}
