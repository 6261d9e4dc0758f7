harness_module(workspace USES base)
