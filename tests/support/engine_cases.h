#pragma once

#include "tests/support/engine_run.h"

namespace celsmith {

/// The cases that every engine is held to. A full run has every look on every test model, at rest and posed.
std::vector<EngineCase> commonEngineCases();

} // namespace celsmith
