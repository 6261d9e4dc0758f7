pack: guard-destructive

rules:
  - id: pulumi.destroy
    when: {run: "pulumi {destroy,down,dn,stack rm,state delete}"}
    verdict: ask
    reason: "`{command}` would destroy a stack's resources, or the state that records them."
    instead: "`pulumi destroy --preview-only` shows what would go."
    examples:
      ask: [pulumi destroy --yes, pulumi -s prod stack rm --force]
      allow: [pulumi destroy --preview-only, pulumi preview]
