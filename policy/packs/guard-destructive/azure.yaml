pack: guard-destructive

rules:
  - id: azure.delete
    when:
      run: ["az ** {delete,delete-batch,purge}", az storage remove, azd down, "azcopy {rm,remove}",
            "Remove-Az*"]
    unless: [{run: ["az {find,config,cache}", "Remove-Az{Context,Account,Config}"]}, {flags: dry-run}]
    verdict: ask
    reason: "`{command}` would delete resources or data in Azure."
    examples:
      ask: [az group delete -n shop --yes, az storage blob delete-batch -s uploads, azd down]
      allow: [az group list, az group delete -h, az storage blob delete-batch -s uploads --dryrun]
