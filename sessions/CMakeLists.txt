harness_module(sessions USES ports)
