pack: guard-destructive

rules:
  - id: gcloud.delete
    when:
      any:
        - run: ["gcloud ** {delete,destroy}", "gcloud ** storage rm", "gsutil {rm,rb}"]
        - run: "firebase {firestore:delete,database:remove,functions:delete,*:databases:delete}"
        - {run: [gsutil rsync, gcloud storage rsync], flags: delete}
    unless: {run: "gcloud {help,topic,config}"}
    verdict: ask
    reason: "`{command}` would delete resources or data in Google Cloud."
    examples:
      ask:
        - gcloud sql instances delete shop --quiet
        - gcloud --project prod storage rm -r gs://shop-uploads
        - gsutil -m rsync -d -r dist gs://shop-site
        - firebase firestore:delete --all-collections
      allow:
        - gcloud sql instances list
        - gcloud help projects delete
        - gsutil rsync -n -d -r dist gs://shop-site
