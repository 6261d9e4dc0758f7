pack: guard-destructive

# What others see, and cannot be made to forget.
rules:
  - id: public.publish
    when:
      any:
        - run:
            - "{npm,pnpm,yarn,bun} {publish,unpublish,deprecate,npm publish}"
            - "{lerna,changeset,jsr,deno,vsce,ovsx,uv,poetry,hatch,flit,pdm,maturin} {publish,unpublish}"
            - "{cargo {publish,yank},twine upload,gem {push,yank},pod trunk push,mix hex.publish}"
            - "{dotnet nuget {push,delete},nuget push,{dart,flutter} pub publish,{mvn,mvnw} ** deploy}"
            - "setup.py ** upload"
            - "{semantic-release,release-it,np}"
            - "{gradle,gradlew} ** {publish,publishPlugins,publishToSonatype}"
    unless:
      - args: [--dry-run, --preview, "*{localhost,127.0.0.1,testpypi}*"]
      # To other programs, these name a version or mean to ask no questions.
      - {run: [semantic-release, release-it, np], args: [-d, --version]}
      - {run: [cargo, dart, flutter], args: -n}
    verdict: ask
    reason: >-
      `{command}` would change what a package registry serves, and a version cannot be used twice.
    instead: With the option --dry-run, most of these tools show what would go out.
    examples:
      ask: [npm publish --access public, npm unpublish shop@1.0.0, cargo publish,
            twine upload dist/*, python setup.py sdist upload, poetry publish -n,
            cargo yank --version 1.0.0]
      allow: [npm publish --dry-run, npm pack, cargo publish --dry-run, twine check dist/*,
              python setup.py sdist, cargo publish -n, npx semantic-release --version,
              "npm publish --registry http://localhost:4873"]

  - id: public.deploy
    when:
      any:
        - run: [vercel, vc]
          args: [--prod, --production, --target=production, promote, rollback]
          not: {run: "* {build,pull,env,ls,list,logs,inspect}"}
        - args: {list: production_names, except: ["--config*", "*Dockerfile*"]}
          run:
            - "{netlify,ntl,fly,flyctl,firebase,sst,serverless,sls,cdk,sam,kamal,eb,convex,dep} deploy"
            - "{wrangler {deploy,publish,pages deploy,versions deploy},railway up,amplify push}"
            - "{gcloud ** deploy,cap * deploy,eas {update,submit},pulumi up,ansible-playbook}"
            - "{helm {install,upgrade,rollback},{terraform,tofu} apply,gh workflow run}"
            - "{kubectl,oc} {apply,patch,scale,set,rollout {restart,undo}}"
        - run: "git push {prod,production,heroku}"
        - run: "{deploy,release}{,.sh,.ps1,.py,.js} {prod,production}"
        - run:
            - "{npm run,pnpm run,yarn run,bun run,pnpm,yarn,make,just} deploy{:,-,_}{prod,production}"
            - "{make,just} ** deploy {prod,production,ENV=prod*}"
    unless: {args: ["--dry-run{,=client,=server}", --check, --preview-only]}
    verdict: ask
    reason: "`{command}` would deploy to production."
    examples:
      ask: [vercel --prod, netlify deploy --prod, fly deploy -a shop-prod, npm run deploy:prod,
            ./deploy.sh production, kubectl --context prod apply -f app.yaml]
      allow: [vercel, vercel build --prod, fly deploy -a shop-staging, npm run build:prod,
              kubectl --context prod get pods, helm upgrade shop . -n prod --dry-run]

  - id: public.override-review
    when:
      any:
        - {run: gh pr merge, args: --admin}
        - run: "{gh,glab} api"
          args: {regex: '/(?:protection|protected_branches|rulesets)(?:/[^ ]*)?$'}
          any:
            - options: {method: {glob: "{put,post,patch,delete}", ignore_case: true}}
            - {args: [-f, -F, --field, --raw-field, --input], not: {flags: method}}
        - {run: gh api, args: "*{delete,update,create}BranchProtectionRule*"}
    verdict: ask
    reason: "`{command}` would bypass or change what protects a branch."
    instead: Wait for the checks and the review, or tell the user what blocks the merge.
    examples:
      ask: [gh pr merge 12 --admin, gh api -X DELETE repos/acme/shop/branches/main/protection,
            gh api --method PUT repos/acme/shop/rulesets/7 --input rules.json]
      allow: [gh pr merge 12 --squash, gh api repos/acme/shop/branches/main/protection]

  - id: public.expose
    when:
      any:
        - {run: "{gh,glab} repo {edit,update}", args: {regex: '--visibility[ =]public'}}
        - {run: "{gh,glab} repo create", args: --public, all: {args: ["--source*", --push]}}
        - {run: gh api, args: [private=false, visibility=public], not: {options: {method: GET}}}
        - {run: gh gist create, args: [-p, --public]}
    verdict: ask
    reason: "`{command}` would make code public, and what has been copied stays copied."
    examples:
      ask: [gh repo edit --visibility public, gh repo create shop --public --source . --push]
      allow: [gh repo edit --visibility private, gh repo create shop --private --source . --push]
