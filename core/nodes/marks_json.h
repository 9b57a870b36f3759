#pragma once

#include "core/base/json.h"
#include "core/nodes/marks.h"

namespace celsmith {

Result<Stroke> strokeFromJson(const Json& json);
Json strokeToJson(const Stroke& stroke);
Result<ShapeKey> shapeKeyFromJson(const Json& json);
Json shapeKeyToJson(const ShapeKey& key);

} // namespace celsmith
