#pragma once

#include "core/base/result.h"
#include "render/shaders/shader_source.h"
#include "render/shaders/uniforms.h"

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

/// Bakes shaders for one backend and keeps them. For one thread at a time.
class ShaderCache {
public:
    explicit ShaderCache(QRhi::Implementation backend) : m_backend(backend) {}

    /// Calls `write` only for a key that is new. No key holds a value, so changing one never bakes.
    /// A new shader is empty until `bakeRequested`.
    LinkedShaders request(const QString& key, const std::function<ProgramSource()>& write);
    /// On all cores. A failure forgets all that were requested.
    Result<> bakeRequested();
    int bakeCount() const { return m_bakeCount; }

private:
    struct Request {
        QString source;
        QShader::Stage stage;
        std::shared_ptr<QShader> shader;
        Result<> status;
    };

    Shader requestStage(const QString& source, QShader::Stage stage);

    QRhi::Implementation m_backend;
    QHash<QString, LinkedShaders> m_linked;
    QHash<QString, Shader> m_bySource;
    std::vector<Request> m_requests;
    std::atomic_int m_bakeCount = 0;
};

} // namespace celsmith
