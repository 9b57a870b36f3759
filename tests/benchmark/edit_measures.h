#pragma once

namespace celsmith {

/// What a slider, a frame of a clip, a click and a long graph cost, against the size of the scene or the graph.
void measureEdits();

} // namespace celsmith
