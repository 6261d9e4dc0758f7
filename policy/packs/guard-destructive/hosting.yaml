pack: guard-destructive

rules:
  - id: hosting.delete
    when:
      run:
        - "heroku {destroy,apps:{destroy,delete},addons:{destroy,remove}}"
        - "heroku {pg:reset,pg:backups:restore}"
        - "{fly,flyctl} destroy"
        - "{fly,flyctl} {app,apps,vol,volume,volumes,machine,mpg,redis,storage} {destroy,delete,rm}"
        - "vercel {remove,rm,{project,projects,domains} {remove,rm}}"
        - "netlify sites:delete"
        - "railway {delete,down,{volume,environment} delete}"
        - "wrangler {delete,{d1,r2 bucket,kv namespace,kv:namespace,pages project,queues} delete}"
        - "supabase {projects,branches} delete"
        - "{neon,neonctl,pscale} {project,projects,database,databases,branch,branches} delete"
        - "turso {db,group} destroy"
        - "{doctl,hcloud,linode-cli} ** {delete,rm}"
    verdict: ask
    reason: "`{command}` would delete a hosted app, database or volume, with its data."
    examples:
      ask:
        - heroku pg:reset DATABASE_URL -a shop --confirm shop
        - fly volumes destroy vol_123
        - vercel remove shop --yes
        - npx wrangler d1 delete shop
      allow: [heroku logs -a shop, fly deploy, vercel env ls, npx wrangler delete --dry-run]
