harness_module(shell USES base)
