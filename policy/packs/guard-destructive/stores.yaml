pack: guard-destructive

# Queues, and databases that are not spoken to in SQL.
rules:
  - id: database.drop-store
    when:
      any:
        - run:
            - "rabbitmqctl ** {reset,force_reset,purge_queue,delete_queue,delete_vhost}"
            - "rabbitmqadmin ** {purge queue,delete {queue,vhost}}"
            - "{nats ** {stream,str,s} {rm,purge},rpk topic delete,kafka-delete-records{,.sh}}"
            - "influx {delete,{bucket,org} delete}"
        - {run: "kafka-topics{,.sh}", args: --delete}
        - {run: "etcdctl ** del", args: [--prefix, --from-key]}
        - {run: consul kv delete, args: "-{,-}recurse"}
        - run: cypher-shell
          content: {regex: '(?i)\bmatch *\(\w+\) *(?:detach +)?delete\b|\bdrop +database\b'}
    verdict: ask
    reason: "`{command}` would delete a topic, a queue or a whole range of stored data."
    examples:
      ask: [kafka-topics.sh --delete --topic orders, rabbitmqctl purge_queue orders,
            "etcdctl del '' --prefix", "cypher-shell 'MATCH (n) DETACH DELETE n'"]
      allow: [kafka-topics.sh --list, rabbitmqctl list_queues, etcdctl del /locks/a,
              "cypher-shell 'MATCH (n {id: 7}) DETACH DELETE n'"]
