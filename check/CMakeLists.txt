harness_module(check USES ports)
harness_not_hot(harness_check)
harness_embed(check ../docs check/adoption/manual.hpp harness::check::manual_page lint.md)
