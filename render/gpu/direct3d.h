#pragma once

#include <rhi/qrhi.h>

#include <functional>

#ifdef Q_OS_WIN
namespace celsmith::direct3d {

/// Calls `opens` with each adapter chosen in turn, from the fastest down to WARP, until it succeeds. That adapter then
/// serves every device of this process, the window's too. Qt's own QT_D3D_ADAPTER_INDEX overrides the choice.
void openBestAdapter(const std::function<bool()>& opens);

QString driverOf(QRhi& rhi);

} // namespace celsmith::direct3d
#endif
