#pragma once

#include "check/repository.hpp"

// Which files the repository has, as git sees it. Every name is relative to the root.
namespace harness::check {

// Sorted, and without what git ignores.
Strings all_files(const Repository& repository);
// Without hidden folders and the list `generated_folders` too.
Strings source_files(const Repository& repository);

// False outside git.
bool is_tracked(const Repository& repository, const std::string& file);
bool is_ignored(const Repository& repository, const std::string& file);

}  // namespace harness::check
