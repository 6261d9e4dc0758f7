pack: guard-destructive

rules:
  - id: mongo.drop
    when:
      run: [mongosh, mongo]
      queries:
        regex: ['\.(?:drop|dropDatabase) ?\(', 'Command\( ?\{ ?(?:drop|dropDatabase) ?:']
    verdict: ask
    reason: "`{statement}` would drop a database or a collection, with all its documents."
    examples:
      ask: [mongosh shop --eval 'db.dropDatabase()', echo 'db.users.drop()' | mongosh shop]
      allow:
        - mongosh --eval 'db.users.dropIndex("email")'
        - mongosh --eval 'db.log.find({text:"db.users.drop()"})'

  - id: mongo.delete-all
    when:
      run: [mongosh, mongo]
      queries: {regex: '\.(?:deleteMany|remove) ?\( ?(?:\{ ?\} ?)?[,)]'}
    verdict: ask
    reason: "`{statement}` would delete every document of the collection."
    instead: Give a filter that names the documents that should go.
    examples:
      ask: ["mongosh shop --eval 'db.users.deleteMany({})'"]
      allow: ["mongosh shop --eval 'db.users.deleteMany({expired: true})'"]

  - id: mongo.restore-over
    when: {run: [mongorestore, mongoimport], flags: drop}
    verdict: ask
    reason: "`{command}` would drop the collections that are there before it loads new ones."
    examples:
      ask: [mongorestore --drop dump]
      allow: [mongorestore dump, mongorestore --drop --dryRun dump]
