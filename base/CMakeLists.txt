harness_module(base)
target_link_libraries(harness_base PRIVATE harness::re2 harness::yaml harness::toml harness::xxhash
                                           nlohmann_json::nlohmann_json Threads::Threads)
