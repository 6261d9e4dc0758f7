pack: guard-destructive

rules:
  - id: machine.erase-settings
    when:
      any:
        - {run: reg delete, not: {args: {glob: "/{,/}v{,e}", ignore_case: true}}}
        - {run: Remove-Item, args: {glob: "{HKLM:,HKCU:,Registry::}*", ignore_case: true}}
        - {run: bcdedit, args: {glob: "/{,/}{delete,import}", ignore_case: true}}
        - {run: nvram, args: -c}
        - {run: defaults delete, args: {regex: '^delete (?:-g|-globalDomain|NSGlobalDomain)$'}}
        - run: [dconf reset /]
    verdict: ask
    reason: "`{command}` would delete the system's settings there, and no copy is kept."
    instead: Delete the one value that is in the way.
    examples:
      ask: ['reg delete "HKLM\SOFTWARE\Python" /f', sudo nvram -c, defaults delete -g]
      allow: ['reg delete "HKCU\Environment" /v OLD /f', defaults delete -g AppleLocale]

  - id: machine.replace-path
    when:
      any:
        - run: setx
          args: {regex: '(?i)^(?:/+m )?path '}
        # `\x00` encloses what cannot be known. Such a value is, as a rule, made from the old one.
        - run: "*::SetEnvironmentVariable"
          args: {regex: '(?i)^path [^\x00]+ (?:user|machine|\x00[^\x00]*\x00)$'}
          content: {regex: '(?i)(?:["'']|::)(?:user|machine)\b'}
    verdict: ask
    reason: >-
      `{command}` would replace the stored PATH, and no copy is kept. `setx` also cuts it off at
      1,024 characters.
    instead: >-
      In PowerShell, read the stored value with `GetEnvironmentVariable`, add the folder, and give
      that to `SetEnvironmentVariable`.
    examples:
      ask:
        - 'setx PATH "%PATH%;C:\tools"'
        - tool: PowerShell
          input: {command: "[Environment]::SetEnvironmentVariable('Path', 'C:\\tools', 'User')"}
      allow:
        - 'setx JAVA_HOME "C:\jdk"'
        - tool: PowerShell
          input:
            command: >-
              $old = [Environment]::GetEnvironmentVariable('Path', 'User');
              [Environment]::SetEnvironmentVariable('Path', "$old;C:\tools", 'User')

  - id: machine.lock-out
    when:
      any:
        - run: [userdel, deluser, Remove-LocalUser, Remove-ADUser]
        - {run: sysadminctl, args: -deleteUser}
        - {run: dscl, args: {regex: '\s-?delete /Users/[^/ ]+$'}}
        - {run: net user, args: {glob: "/{,/}{del,delete}", ignore_case: true}}
        - run: "{apt,apt-get,dnf,yum,zypper} ** {remove,purge,erase}"
          args: [python3, systemd, libc6, glibc, sudo, openssh-server, network-manager, netplan.io]
        # Unless the same call keeps the way in open.
        - any:
            - {run: "ip{,6}tables", args: {regex: '(?:-P|--policy) INPUT (?:DROP|REJECT)\b'}}
            - {run: ufw enable, fact: remote}
          not: {content: {regex: '(?i)\b(?:allow|limit|dport) +(?:\d+|ssh|openssh)\b'}}
    unless: [{via: {list: local_containers}}, {args: [-s, --simulate, --dry-run]}]
    verdict: ask
    reason: "`{command}` could leave someone with no way to log in to that machine."
    examples:
      ask: [sudo userdel -r dev, sudo dscl . -delete /Users/dev, sudo apt remove python3,
            ssh web sudo ufw enable, sudo iptables -P INPUT DROP]
      allow: [sudo apt remove python3-six, "ssh web 'ufw allow 22 && ufw enable'",
              docker exec web userdel app, dscl . -read /Users/dev]

  - id: machine.disable-protection
    when:
      any:
        - run: ["{csrutil,fdesetup,ufw} disable", Disable-BitLocker,
                "setenforce {0,[Pp]ermissive}", "systemctl {stop,disable,mask} {firewalld,ufw}"]
        - {run: spctl, args: [--master-disable, --global-disable]}
        - {run: pfctl, args: -d}
        - {run: manage-bde, args: -off}
        # Not one table, or a chain of one's own.
        - run: "ip{,6}tables"
          args: [-F, --flush]
          not: {args: {glob: "[!-]*", except: INPUT}}
        - {run: netsh, args: {regex: '(?i)^advfirewall set \w+ state off\b'}}
        - {run: Set-NetFirewallProfile, args: {regex: '(?i)-Enabled[ :]false\b'}}
        - {run: Set-MpPreference, args: {regex: '(?i)-Disable\w+[ :](?:true|1)\b'}}
    unless: {via: {list: local_containers}}
    verdict: ask
    reason: >-
      `{command}` would switch off a firewall, disk encryption or a check for malware, for the whole
      machine.
    instead: Open the one port, or exempt the one file, that is in the way.
    examples:
      ask: [sudo spctl --master-disable, sudo ufw disable, sudo setenforce 0, sudo iptables -F]
      allow: [spctl --assess App.app, sudo ufw allow 3000, sudo iptables -F SHOP, csrutil status]
