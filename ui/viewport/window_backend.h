#pragma once

#include "render/gpu/device.h"

namespace celsmith {

/// Opens the device, and fails if a window could not use it.
Result<> checkWindowBackend(QRhi::Implementation backend);

/// `bestBackend`; or OpenGL, where that is Vulkan and a window cannot use it.
Result<QRhi::Implementation> bestWindowBackend();

} // namespace celsmith
