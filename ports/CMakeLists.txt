harness_module(ports USES guards)
