#pragma once

#include "base/formats/json.hpp"
#include "ports/host_spec.hpp"

// The members of a payload or of settings, by the keys of a host's description. `a.b` is the member
// `b` of the member `a`.
namespace harness::ports {

const Json& field(const Json& object, std::string_view key);
// The first of these that is there and is not null.
const Json& field(const Json& object, Names keys);

// Moves it out, as it may be large.
Json take_field(Json& object, Names keys);
// Under the first of the keys, if there is one. Makes the objects around it.
void set_field(Json& object, Names keys, Json value);

// Whether the setting has that value, which is JSON. None where it is not set at all.
std::optional<bool> is_set_to(const Json& settings, const KeyValue& setting);

// A text, the texts of a list of blocks, or else the JSON.
std::string as_text(const Json& content);

}  // namespace harness::ports
