#pragma once

#include "guards/scene.hpp"

namespace harness::guards {

// Deleting an untracked path by its name is deliberate. It is no reason to stop, but worth a
// snapshot.
enum class Named { spared, counted };

// The files and folders with work that is in no commit, and that a delete or a discard would
// destroy. Ignored files and the list `disposable` are not work.
Result<Strings> lost_work(Scene& scene, const Effect& effect, Named named = Named::spared);

}  // namespace harness::guards
