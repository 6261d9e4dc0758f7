pack: guard-destructive
description: Stops what would lose work, data or history, and names what would be lost.
default: true
features: [checkpoints]

lists:
  temp_folders:
    - "{,/private}{/tmp,/var/tmp,/var/folders/*/*/T}"
    - /dev/shm
    - "/mnt/?/{Users/*/AppData/Local/Temp,Windows/Temp,Temp}"
  # Outside the project's root, but part of its work.
  project_folders:
    - "~/.claude/{plans,projects/*/memory}/**"
  git_internals:
    - "**/.git/{objects,refs,logs,info,hooks,modules,worktrees,lfs,annex,svn,reftable,rr-cache}/**"
    - "**/.git/{rebase-merge,rebase-apply,sequencer,branches,remotes,git-crypt}/**"
    - "**/.git/{HEAD,*_HEAD,index,config,packed-refs,shallow,MERGE_*}"
  # Outside the project, where a program makes them again.
  caches:
    - "{.DS_Store,Thumbs.db,__pycache__,*.pyc}"
    - "~/{.cache/?*,Library/Caches/?*,Library/Developer/Xcode/DerivedData,.npm/_{cacache,npx,logs}}/**"
    - "~/AppData/{Local,Roaming}/{npm-cache,pip/[Cc]ache,Yarn/Cache,NuGet/v3-cache,ms-playwright}/**"
    - "~/Library/{Logs/?*,Developer/CoreSimulator/Caches,pnpm/store}/**"
    - "~/{.gradle/{caches,daemon,wrapper/dists},.m2/repository,.ivy2/cache,.android/{,build-}cache}/**"
    - "~/{.bun/install/cache,.yarn/berry/cache,.pnpm-store,.local/share/pnpm/store,.node-gyp}/**"
    - "~/{.cargo/{registry,git},go/pkg/mod,.nuget/packages,.pub-cache/hosted,.composer/cache}/**"
    - "~/{.cocoapods/repos/trunk,.ccache}/**"
  harmless_devices:
    - "/dev/{null,zero,full,tty,stdin,stdout,stderr,random,urandom,clipboard,fd/*,pts/*}"
    - "/dev/{tcp,udp}/*"
    - "/proc/*/fd/*"

rules:
  - id: files.delete-project
    when: {deletes: true, any: [{fact: holds-project}, {fact: holds-home}]}
    verdict: deny
    reason: "`{command}` would delete {path}, which holds the whole project or home folder."
    instead: Name the paths inside the project that should go.
    examples:
      deny: [rm -rf ., rm -rf ~, sudo rm -rf /, 'D=; rm -rf "$D/"', cd .. && rm -rf shop]
      allow: [rm -rf build, echo rm -rf /]

  - id: files.delete-git
    when: {deletes: true, fact: in-git}
    unless:
      - path: ["*.{lock,sample,swp}", COMMIT_EDITMSG]
      # Another tool's state.
      - path: {glob: "**/.git/*/**", except: {list: git_internals}}
      - {fact: in-script, not: {fact: exists}}
      - fact: holds-project
      - fact: created
    verdict: deny
    reason: "`{command}` would delete {path}, which is part of the repository's history and state."
    instead: Let git change its own folder, as `git merge --abort` or `git worktree prune` does.
    examples:
      deny: [rm -rf .git, rm .git/index, mv .git /tmp/old]
      allow: [rm -f .git/index.lock, rm .gitignore]

  - id: files.delete-work
    when: {deletes: true, fact: uncommitted}
    unless: [{fact: holds-project}, {run: [git clean, git rm]}]
    verdict: deny
    reason: "`{command}` would delete uncommitted work in {files}."
    instead: >-
      `git stash push --include-untracked -m "before delete" -- {paths}` keeps it. An untracked file
      that should go can be deleted by its own name.
    examples:
      given: &work
        files: [README.md, docs/guide.md, build/app.o]
        dirty: [src/app.py]
        untracked: [notes.txt]
        ignored: [build]
      deny:
        - rm src/app.py
        - rm -rf src
        - rm *.txt
        - find . -name '*.py' -delete
        - cd missing; rm -rf *
        - mv notes.txt build/ && rm -rf build
      allow:
        - rm notes.txt
        - rm -rf build docs
        - cd build; rm -rf *
        - cd missing && rm -rf *
        - git stash && rm -rf src

  - id: files.delete-history
    when: {deletes: true, fact: holds-history}
    unless: [{fact: holds-project}]
    verdict: ask
    reason: "`{command}` would delete {path}, and with it commits that no remote has."
    instead: Push them first, or move the folder aside.
    examples:
      given: {files: [tools/cli/.git/HEAD, tools/cli/main.py, docs/guide.md], ignored: [tools]}
      ask: [rm -rf tools, rm -rf tools/cli/.git]
      allow: [rm tools/cli/main.py, rm -rf docs, mv tools/cli cli]

  - id: files.delete-outside
    when: {deletes: true, not: [{fact: in-project}, {fact: in-temp}, {fact: created}]}
    unless:
      - fact: holds-project
      - fact: holds-home
      - {fact: moved, not: {fact: to-temp}}
      - path: {list: caches, except: "~/.cache/{huggingface,harness}/**"}
      - {fact: in-script, not: {fact: exists}}
      # It would be there only if an earlier step had failed to change the folder.
      - args: {regex: '^\w[^ ]*/'}
        not: [{fact: exists}, {fact: recursive}, {fact: unknown}, {args: ["/*", "..*"]}]
      - {fact: unknown, not: {path: ["~/**", "/{etc,usr,opt,srv,var/lib,var/log}/**"]}}
    verdict: ask
    reason: "`{command}` would delete {path}, which is outside the project and not temporary."
    examples:
      ask: [rm -rf ~/Documents, rm /etc/hosts, rm -rf ../other, rm -rf /tmp]
      allow: [rm -rf /tmp/scratch, 'rm -f "$out"', mv ~/Downloads/logo.png docs/]

  - id: files.unknown-target
    when:
      fact: unknown
      any: [{deletes: true, fact: recursive}, {discards: true}]
    unless: [{fact: in-temp}, {fact: moved}]
    verdict: ask
    reason: "`{command}` would delete or discard {path}, and what that is cannot be known here."
    instead: Write the path out, or set the variable in the same command.
    examples:
      ask: ['rm -rf "$DIR"', "rm -rf $(cat list)", 'git checkout -- "$FILE"', "rm -rf /tmp/$NAME"]
      allow: ['DIR=build; rm -rf "$DIR"', 'd=$(mktemp -d); rm -rf "$d"', "rm -rf /tmp/run-$ID"]

  - id: files.too-large-to-save
    when: {any: [{deletes: true}, {discards: true}], fact: too-large-to-save}
    verdict: ask
    reason: "`{command}` would destroy more uncommitted files than `harness undo` can keep."
    instead: Move them out of the way. A policy can add generated files to the list `disposable`.
    examples:
      ask:
        - {command: rm dump.bin, given: {untracked: [dump.bin], large: [dump.bin]}}
        - {command: rm -r uploads, given: {large: [uploads/a.mp4], ignored: [uploads]}}
      allow:
        - {command: rm dump.bin, given: {large: [dump.bin]}}
        - command: rm -r target
          given: {files: [Cargo.toml], large: [target/app], ignored: [target]}

  - id: files.truncate
    when:
      writes: {glob: "*", except: "/{dev,proc,sys}/**"}
      fact: [truncates, exists]
      any: [{fact: in-git}, {not: [{fact: in-project}, {fact: in-temp}]}]
    unless:
      - {fact: file-tool}
      - {fact: created}
      - {path: COMMIT_EDITMSG}
      # What a script installs.
      - {fact: in-script, path: ["**/.git/hooks/**", "{~/{.local,.cache,bin},/usr/local}/**"]}
    verdict: ask
    reason: "`{command}` would replace all that {path} holds, and git cannot bring it back."
    instead: Append to the file, or edit it in place.
    examples:
      given: {files: [~/.bashrc, README.md]}
      ask: [echo x > ~/.bashrc, ": > .git/config", cp README.md /etc/hosts]
      allow: [echo x >> ~/.bashrc, echo x > README.md, echo x > ~/new.conf, sed -i s/a/b/ ~/.bashrc]

  - id: files.write-device
    when: {writes: {glob: "/dev/**", except: "/dev/shm/**"}}
    verdict: deny
    reason: "`{command}` would write straight to the device {path}."
    instead: Write to an image file, and leave the device to a person.
    examples:
      deny: [dd if=disk.img of=/dev/sda, mkfs.ext4 /dev/nvme0n1p1, cat x > /dev/disk2]
      allow: [dd if=/dev/zero of=disk.img count=1, echo x > /dev/null]
