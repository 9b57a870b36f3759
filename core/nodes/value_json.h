#pragma once

#include "core/base/json.h"
#include "core/nodes/value.h"

#include <QDir>

namespace celsmith {

/// Checks type and range. Paths are relative to `folder`.
Result<Value> valueFromJson(const Port& port, const Json& json, const QDir& folder);
Json valueToJson(const Port& port, const Value& value, const QDir& folder);

Result<glm::dvec3> vectorFromJson(const Json& json);
/// Whole numbers print without a fraction.
Json numberToJson(double number);
Json vectorToJson(glm::dvec3 vector);
Json partToJson(const Part& part);

} // namespace celsmith
