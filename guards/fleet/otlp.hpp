#pragma once

#include "base/formats/json.hpp"

namespace harness::guards {

// Lines of the decision log as one `ExportLogsServiceRequest` of OTLP/JSON.
Json as_otlp(std::span<const Json> decisions);

}  // namespace harness::guards
