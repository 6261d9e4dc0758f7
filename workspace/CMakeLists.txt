harness_module(workspace USES base)
harness_embed(workspace data workspace/project.hpp harness::workspace::data_file)
