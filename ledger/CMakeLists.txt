harness_module(ledger USES base)
