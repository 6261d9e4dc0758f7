harness_module(scaffold USES check ports)
harness_embed(scaffold templates scaffold/templates.hpp harness::scaffold::template_text)
