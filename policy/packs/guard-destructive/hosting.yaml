pack: guard-destructive

rules:
  - id: hosting.delete
    when:
      any:
        - run:
            - "heroku {destroy,apps:{destroy,delete},addons:{destroy,remove}}"
            - "heroku {pg:reset,pg:backups:restore}"
            - "{fly,flyctl} destroy"
            - "{fly,flyctl} {app,apps,vol,volume,volumes,mpg,redis,storage} {destroy,delete,rm}"
            - "{fly,flyctl} {{m,machine,machines} {destroy,remove,rm},secrets unset}"
            - "vercel {remove,rm,{project,projects,domains,env,dns} {remove,rm}}"
            - "netlify {sites:delete,env:{unset,delete}}"
            - "{heroku config:unset,wrangler secret delete,supabase secrets unset}"
            - "{doppler,infisical} {secrets,projects,configs} delete"
            - "{vault {delete,kv {delete,destroy,metadata delete}},vault secrets disable,op {item,vault} delete}"
            - "railway {delete,down,{volume,environment} delete}"
            - "wrangler {delete,{d1,r2 bucket,kv namespace,kv:namespace,pages project,queues} delete}"
            - "supabase {projects,branches} delete"
            - "{neon,neonctl,pscale} {project,projects,database,databases,branch,branches} delete"
            - "turso {db,group} destroy"
            - "{doctl,hcloud,linode-cli,vultr-cli,scw,civo,exo,openstack,ibmcloud,aliyun} ** {delete,rm}"
            - "{{scw,oci} ** {terminate,delete,bulk-delete},{aliyun,tccli} * {Delete,Terminate}*}"
            - "{s3cmd {rb,del,rm},mc {rb,rm},b2 {rm,bucket delete,delete-bucket}}"
        - {run: "rclone {purge,delete,deletefile,rmdirs}", args: "?*:*"}
        - {run: "rclone sync * ?*:*"}
        - tool:
            - "{mcp__*supabase*__{delete,reset}_branch,mcp__*mongo*__delete-many}"
            - "mcp__*__{delete,destroy,drop}{_,-}{project,service,server,instance,volume,bucket}"
            - "mcp__*__{delete,destroy,drop,reset}{_,-}{database,collection,table,secret,cluster}"
            - "mcp__*__*{_,-}{project,service,server,volume,bucket,database,namespace}{_,-}delete"
    verdict: ask
    reason: "`{command}` would delete a hosted app, database, volume or secret, for good."
    examples:
      ask:
        - heroku pg:reset DATABASE_URL -a shop --confirm shop
        - fly volumes destroy vol_123
        - vercel remove shop --yes
        - npx wrangler d1 delete shop
      allow: [heroku logs -a shop, fly deploy, vercel env ls, npx wrangler delete --dry-run]

  - id: hosting.delete-resource
    # Any other provider's command line, as far as its name tells.
    when:
      run: "*{cli,ctl,cloud} * {delete,destroy}"
      args: "{server,instance,droplet,vm,volume,bucket,database,secret}{,s}"
    unless: {run: "{doctl,hcloud,linode-cli,vultr-cli,ibmcloud,gcloud,flyctl,neonctl}"}
    verdict: ask
    reason: "`{command}` would delete a server, a volume, a bucket or a secret, for good."
    examples:
      ask: [acmectl server delete web-1]
      allow: [acmectl server list, acmectl label delete old]
