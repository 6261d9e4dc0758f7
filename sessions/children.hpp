#pragma once

#include <set>

#include "workspace/project.hpp"

// The sessions that harness itself starts, to draft rules. They are never listed, reported or
// mined. Their ids are kept for the user and not for a project, as transcripts are.
namespace harness::sessions {

// Before the child starts, so that no transcript of it is ever seen unrecorded.
Result<> record_child(const workspace::Project& project, const std::string& session);

std::set<std::string, std::less<>> recorded_children(const workspace::Project& project);

}  // namespace harness::sessions
