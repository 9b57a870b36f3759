#pragma once

#include "core/base/result.h"
#include "render/shaders/shader_source.h"
#include "render/shaders/uniforms.h"

#include <QMutex>
#include <rhi/qrhi.h>

#include <atomic>

namespace celsmith {

/// One object for each distinct source, so its address can key a pipeline.
using Shader = std::shared_ptr<const QShader>;

/// A `ProgramSource`, baked.
struct LinkedShaders {
    Shader vertex;
    Shader fragment;
    Shader compute; ///< May be null.
    QStringList liveValues;
    QStringList constants;
    QStringList samplers;
};

/// Bakes shaders for one backend and keeps them. Safe to share between threads.
class ShaderCache {
public:
    explicit ShaderCache(QRhi::Implementation backend) : m_backend(backend) {}

    /// Calls `write` only for a key that is new. No key holds a value, so changing one never bakes.
    Result<LinkedShaders> get(const QString& key, const std::function<ProgramSource()>& write);
    int bakeCount() const { return m_bakeCount; }

private:
    Result<> bake(const QString& source, QShader::Stage stage, Shader& shader);

    QRhi::Implementation m_backend;
    QMutex m_mutex;
    QHash<QString, LinkedShaders> m_linked;
    QHash<QString, Shader> m_bySource;
    std::atomic_int m_bakeCount = 0;
};

} // namespace celsmith
