#pragma once

#include "ports/event.hpp"
#include "ports/setup/probe.hpp"

// The hook's answer, in the forms of a host's description.
namespace harness::ports {

// Before a call it is never an approval, which would skip the host's own permission check.
Reply reply_in(const HostSpec& spec, const Event& event, const Response& response);

// What the host is to be shown for a block with these words. Empty if it reads only stderr.
std::string denial_for(const HostSpec& spec, std::string_view words);

// The other way: what the host makes of a hook's end before a call.
Answer read_reply(const HostSpec& spec, const base::Finished& reply);

}  // namespace harness::ports
