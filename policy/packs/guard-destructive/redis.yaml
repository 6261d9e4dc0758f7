pack: guard-destructive

rules:
  - id: redis.flush
    when:
      run: [redis-cli, valkey-cli, keydb-cli]
      queries: {glob: "flush{all,db}{, *}", ignore_case: true}
    verdict: ask
    reason: "`{command}` would delete every key: sessions and queues as well as caches."
    instead: Delete keys by name, as in `redis-cli DEL cache:home`.
    examples:
      ask: [redis-cli FLUSHALL, redis-cli -h cache -n 2 flushdb async, echo FLUSHALL | redis-cli]
      allow: [redis-cli DEL cache:home, redis-cli GET flushall, redis-cli COMMAND DOCS FLUSHALL]
