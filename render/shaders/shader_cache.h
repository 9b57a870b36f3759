#pragma once

#include "core/base/result.h"
#include "core/compile/plan.h"
#include "render/shaders/uniforms.h"

#include <QHash>
#include <QMutex>
#include <rhi/qrhi.h>

#include <atomic>

namespace celsmith {

/// One object for each distinct source, so its address can key a pipeline.
using Shader = std::shared_ptr<const QShader>;

/// Bakes shaders for one backend and keeps them. Safe to share between threads.
class ShaderCache {
public:
    explicit ShaderCache(QRhi::Implementation backend) : m_backend(backend) {}

    /// See `passSource`. The values in `bindings` play no part, so changing one never bakes.
    Result<Shader> get(const QString& file, const Program& program = {}, const Bindings& bindings = {},
                       int firstSampler = FirstTextureBinding);
    int bakeCount() const { return m_bakeCount; }

private:
    QRhi::Implementation m_backend;
    QMutex m_mutex;
    QHash<QString, Shader> m_shaders;
    std::atomic_int m_bakeCount = 0;
};

} // namespace celsmith
