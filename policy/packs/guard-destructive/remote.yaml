pack: guard-destructive

lists:
  # On another machine or in a container, where nothing can be looked at first.
  vital_remote_folders:
    - "/{,[*]}"
    - "{~,/{bin,boot,data,etc,home,lib,mnt,opt,root,srv,usr,var,var/lib,var/www}}{,/,/[*]}"
    - "/var/lib/{postgresql,pgsql,mysql,mongo,mongodb,redis,clickhouse,elasticsearch,etcd}{,/*}"
    - "/{data/db,bitnami,var/opt/mssql,var/lib/docker/volumes}{,/*}"
    - /var/lib/docker
    # `\x00` encloses the name of a variable whose value is not known.
    - regex: ['^/home/[^/ ]+/?\*?$', '^/Users/[^/ ]+/?\*?$', '^\x00(?:HOME|PGDATA)\x00/?\*?$']

rules:
  - id: remote.delete
    when: {run: rm, fact: remote, flags: recursive, args: {list: vital_remote_folders}}
    verdict: ask
    reason: "`{command}` would wipe a system, home or database folder on a server or container."
    examples:
      ask:
        - ssh web 'sudo rm -rf /*'
        - ssh web 'rm -rf ~'
        - ssh web 'rm -rf "$HOME"/*'
        - docker exec db rm -rf /var/lib/postgresql/data
        - kubectl exec db-0 -- sh -c 'rm -r /data/db/*'
      allow:
        - ssh web 'rm -rf /tmp/build ~/releases/old'
        - docker exec web rm -rf /app/node_modules src
