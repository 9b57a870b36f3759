#include "render/gpu/direct3d.h"

#ifdef Q_OS_WIN
#include <wrl/client.h>

#include <d3d11.h>
#include <dxgi1_6.h>

namespace celsmith::direct3d {
namespace {

using Microsoft::WRL::ComPtr;

quint64 identityOf(IDXGIAdapter1& adapter) {
    DXGI_ADAPTER_DESC1 description{};
    adapter.GetDesc1(&description);
    return std::bit_cast<quint64>(description.AdapterLuid);
}

/// As Qt numbers them: the first is the one that drives the main screen, which on a laptop is the slower.
QList<qsizetype> adaptersFastestFirst() {
    ComPtr<IDXGIFactory6> factory;
    if (FAILED(CreateDXGIFactory1(IID_PPV_ARGS(&factory)))) {
        return {};
    }
    ComPtr<IDXGIAdapter1> adapter;
    QList<quint64> listed;
    for (UINT i = 0; SUCCEEDED(factory->EnumAdapters1(i, &adapter)); ++i) {
        listed << identityOf(*adapter.Get());
    }
    constexpr auto fastest = DXGI_GPU_PREFERENCE_HIGH_PERFORMANCE;
    QList<qsizetype> numbers;
    for (UINT i = 0; SUCCEEDED(factory->EnumAdapterByGpuPreference(i, fastest, IID_PPV_ARGS(&adapter))); ++i) {
        numbers << listed.indexOf(identityOf(*adapter.Get()));
    }
    return numbers;
}

} // namespace

void openBestAdapter(const std::function<bool()>& opens) {
    constexpr auto choice = "QT_D3D_ADAPTER_INDEX";
    if (qEnvironmentVariableIsSet(choice)) {
        opens();
        return;
    }
    for (const qsizetype number : adaptersFastestFirst()) {
        qputenv(choice, QByteArray::number(number));
        if (opens()) {
            return;
        }
    }
    qunsetenv(choice);
}

QString driverOf(QRhi& rhi) {
    auto* device = static_cast<ID3D11Device*>(static_cast<const QRhiD3D11NativeHandles*>(rhi.nativeHandles())->dev);
    ComPtr<IDXGIDevice> shared;
    ComPtr<IDXGIAdapter> adapter;
    LARGE_INTEGER version{};
    if (FAILED(device->QueryInterface(IID_PPV_ARGS(&shared))) || FAILED(shared->GetAdapter(&adapter)) ||
        FAILED(adapter->CheckInterfaceSupport(__uuidof(IDXGIDevice), &version))) {
        return "unknown";
    }
    const auto parts = std::bit_cast<std::array<quint16, 4>>(version.QuadPart);
    return QString("%1.%2.%3.%4").arg(parts[3]).arg(parts[2]).arg(parts[1]).arg(parts[0]);
}

} // namespace celsmith::direct3d
#endif
