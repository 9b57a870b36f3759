#pragma once

#include "core/base/json.h"
#include "core/compile/host/host.h"

namespace celsmith::custom {

const Host& host();

/// All that an engine hands the shaders, beyond a look's own values. Their declarations are printed from it.
///
/// `attributes`, `uniforms` and `light` are those of inputs.json. The uniforms also have each variable of the contract
/// that the host supplies as itself.
const Json& engineInputs();

/// Those inputs, with what shaders/contract.json says of the buffers, the features and the other variables.
Json describeContract();

} // namespace celsmith::custom
