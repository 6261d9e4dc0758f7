pack: guard-destructive

lists:
  # Many programs run under each of these names, and the agent itself may.
  shared_runtimes:
    - glob: ["{node,nodejs,bun,deno,npm,python,python[23],python3.*,pythonw,java,ruby,php,dotnet}{,.exe}",
             "{bash,sh,zsh,pwsh,powershell,cmd,ssh,sshd,tmux,docker,dockerd,claude,codex}{,.exe}",
             "{chrome,Google Chrome,firefox,msedge,code,cursor,electron,explorer,Terminal}{,.exe}",
             "{Finder,WindowServer,loginwindow,gnome-shell,plasmashell,Xorg,systemd}",
             "{.,.[*],[*]}"]
      ignore_case: true
  system_folders:
    - "/{bin,boot,dev,etc,lib,lib32,lib64,sbin,usr,System,Library,mnt/c/Windows}/**"
    - "/{home,Users,root,opt,srv,var,var/lib,mnt,Applications,Volumes}"
    - "/mnt/?{,/Users,/Program Files*,/ProgramData}"
    - "~/{.ssh,.config,.local,Library,Documents}"

rules:
  - id: machine.kill
    when:
      any:
        - {run: [pkill, killall, taskkill, Stop-Process, spps], args: {list: shared_runtimes}}
        - {run: kill, args: {regex: '^(?:-\w+ |-s \w+ |-- )+-1$'}}
        - {run: [pkill, killall], args: {regex: '^(?:-\w+ )?-[uU] \S+$'}}
        - run: [killall5, tmux kill-server, wsl, wsl.exe]
          not: {run: "wsl*", not: {args: --shutdown}}
        - run: [kill, Stop-Process]
          content:
            regex: '(?i)\b(?:pgrep|pidof|grep|Get-Process)(?: +-\w+)* +["'']?(?:node|python3?|java|ruby|bun|chrome|claude)["'']? *[|)`]'
            except: {regex: 'grep [^|]*\| *grep +[^- ]'}
        - run: "wmic process ** {delete,terminate}"
          args: {regex: '(?i)^name *= *''?(?:node|python|java|dotnet|chrome|claude)\.exe''?$'}
        - run: [kill, Stop-Process, spps]
          content: {regex: '(?i)\b(?:Get-Process|gps) *\| *(?:kill|Stop-Process|spps)\b'}
    # In a container, or with a parent or a signal that ends nothing.
    unless: [{via: {list: local_containers}}, {args: ["-0", -P, --parent, -HUP, -USR1, -USR2]}]
    verdict: ask
    reason: >-
      `{command}` would end every process of that kind, other people's work and this session
      included.
    instead: End the one process by its id, which `lsof -ti :3000` gives for a port.
    examples:
      ask: [pkill node, killall -9 python3, taskkill /F /IM node.exe, kill -9 -1, pkill -u dev,
            kill $(pgrep node), "ps aux | grep node | awk '{print $2}' | xargs kill"]
      allow: [kill 4242, kill -1 4242, pkill -f 'node server.js', pkill -f vite,
              kill $(lsof -ti :3000),
              pkill -0 node, docker exec web pkill node]

  - id: machine.permissions
    when:
      chmods: true
      fact: recursive
      any: [{fact: holds-home}, {path: {list: system_folders, except: "/usr/local/?*/?*/**"}}]
    unless:
      - fact: in-project
      - {path: "~/.ssh", args: ["700", "go-*", "u=*", "*:*", "\0USER\0"]}
    verdict: ask
    reason: >-
      `{command}` would change the owner or the mode of all of {path}, and nothing records the old
      ones.
    instead: Change only the file or folder that is in the way.
    examples:
      ask: [sudo chown -R dev /usr, chmod -R 777 /, chmod -R 755 ~, chmod -R 000 /etc]
      allow: [chmod -R u+w build, sudo chown -R dev node_modules, chmod 644 /etc/hosts,
              sudo chown -R dev ~/.npm /usr/local/lib/node_modules]

  - id: machine.erase-disk
    when:
      any:
        - run:
            - "diskutil {erase*,zeroDisk,randomDisk,secureErase,reformat,partitionDisk}"
            - "diskutil {apfs,ap} {delete,erase}{Volume,Container}*"
            - "{zpool destroy,zfs destroy,lvremove,vgremove,pvremove,btrfs subvolume delete}"
            - "{nvme {format,sanitize},virsh {undefine,vol-delete},fastboot {erase,format}}"
            - "{Format-Volume,Clear-Disk,Remove-Partition,Initialize-Disk,diskpart,format ?:}"
            - "{{qm,pct} destroy,{lxc,incus,multipass,limactl,colima} delete,vagrant destroy}"
            - "{{tart,orb,orbctl,prlctl,utmctl} delete,Remove-VM}"
        - run: "adb ** pm clear"
        - {run: VBoxManage unregistervm, args: "--delete{,-all}"}
        - {run: asr, args: "-{,-}erase"}
        - {run: fastboot, args: -w}
        - {run: [wsl, wsl.exe], args: --unregister}
        - {run: mdadm, args: [--zero-superblock, --create]}
    unless: {args: [-n, --test]}
    verdict: ask
    reason: "`{command}` would erase a disk, a volume or a virtual machine, with all that it holds."
    examples:
      ask: [diskutil eraseDisk APFS Data disk2, sudo zpool destroy tank, wsl --unregister Ubuntu]
      allow: [diskutil list, zpool status, zfs destroy -n tank/old]

  - id: machine.crontab
    when:
      run: crontab
      any: [{flags: remove}, {run: "crontab *", not: {content: "*crontab -l*"}}]
    verdict: ask
    reason: "`{command}` would remove every scheduled job that is there now, and no copy is kept."
    instead: "`(crontab -l; echo '0 3 * * * job') | crontab -` adds one."
    examples:
      ask: [crontab -r, echo '0 3 * * * job' | crontab -]
      allow: [crontab -l, "(crontab -l; echo '0 3 * * * job') | crontab -"]

  - id: machine.shut-down
    when:
      any:
        - run: [shutdown, reboot, halt, poweroff, "{init,telinit} [06]", "{Stop,Restart}-Computer",
                "{systemctl,launchctl} {reboot,poweroff,halt,kexec}"]
        - {run: softwareupdate, args: [-R, --restart]}
        - {run: osascript, args: {regex: '(?i)"(?:System Events|Finder)" to (?:restart|shut down)\b'}}
    unless: {args: [-c, /a, --show]}
    verdict: ask
    reason: "`{command}` would shut the machine down, with all that is running on it."
    examples:
      ask: [sudo reboot, shutdown -h now, ssh web sudo systemctl poweroff]
      allow: [shutdown -c, systemctl restart nginx, last reboot]
