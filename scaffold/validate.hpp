#pragma once

#include "scaffold/render.hpp"

// What would be written is staged in a scratch folder and put through `harness-check`. An error has
// one finding on each line.
namespace harness::scaffold {

// The files on their own: what else the project holds is not the scaffold's to judge.
Result<> validate(const std::vector<Rendered>& files);

// Fails if one of the seats that `root` has and one of the `added` files both hold `Agent`.
Result<> validate_beside_seats(const std::vector<Rendered>& added, const std::string& root);

}  // namespace harness::scaffold
