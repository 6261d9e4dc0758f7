pack: guard-destructive

rules:
  - id: kubernetes.delete
    when:
      any:
        - run: ["{kubectl,oc} {delete,drain}", "argocd {app,appset} delete", "flux {delete,uninstall}"]
        - {run: "{kubectl,oc} apply", flags: prune}
        - {run: "{kubectl,oc} replace", flags: force}
    # Deleting a pod is how it is restarted, and a job, how it is run again.
    unless:
      run: "* delete {po,pod,pods,job,jobs}{,/*}"
      not:
        - flags: every
        - args: {glob: "[a-z]*/*", except: ["{po,pod,pods,job,jobs}/*", "*=*"]}
    verdict: ask
    reason: "`{command}` would remove live resources from the cluster, with any data in them."
    instead: >-
      `kubectl rollout restart deployment/NAME` restarts a workload, and the option --dry-run=client
      shows what would go.
    examples:
      ask:
        - kubectl --context prod delete namespace shop
        - kubectl delete pvc data-0 --dry-run=none
        - kubectl delete pods --all
        - kubectl delete -f k8s/
      allow:
        - kubectl delete pod api-7d9f -n staging
        - kubectl delete namespace shop --dry-run=client
        - kubectl auth can-i delete pods
        - kubectl rollout restart deployment/NAME

  - id: kubernetes.delete-cluster
    when:
      run: ["{kind,minikube,eksctl,kops} delete", k3d cluster delete, kubeadm reset]
    verdict: ask
    reason: "`{command}` would delete a cluster or a part of it, with its workloads and volumes."
    examples:
      ask: [eksctl delete cluster --name prod, minikube delete]
      allow: [minikube stop, kind get clusters]

  - id: helm.uninstall
    when: {run: [helm uninstall, "helmfile {destroy,delete}"]}
    verdict: ask
    reason: "`{command}` would remove a release, with its resources and its history."
    instead: "`helm rollback NAME` goes back to the revision before."
    examples:
      ask: [helm uninstall shop, helm -n prod delete shop]
      allow: [helm uninstall shop --dry-run, helm rollback NAME, helm repo remove old]
