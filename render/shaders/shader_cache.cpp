#include "render/shaders/shader_cache.h"

#include "core/base/files.h"
#include "render/shaders/bytecode.h"

#include <QCryptographicHash>
#include <QStandardPaths>
#include <QtConcurrentMap>
#include <rhi/qshaderbaker.h>

namespace celsmith {
namespace {

QShaderBaker::GeneratedShader languageOf(QRhi::Implementation backend, QShader::Stage stage) {
    switch (backend) {
    case QRhi::OpenGLES2:
        return {QShader::GlslShader, QShaderVersion(stage == QShader::ComputeStage ? 430 : 330)};
    case QRhi::Metal:
        // The default, 1.2, lacks `invariant`, which keeps the depth of two passes equal.
        return {QShader::MslShader, QShaderVersion(21)};
    case QRhi::D3D11:
        return {QShader::HlslShader, QShaderVersion(50)};
    default:
        return {QShader::SpirvShader, QShaderVersion(100)};
    }
}

Result<QShader> bakeAnew(const QByteArray& source, QShader::Stage stage, QRhi::Implementation backend) {
    QShaderBaker baker;
    baker.setSourceString(source, stage);
    baker.setGeneratedShaders({languageOf(backend, stage)});
    baker.setGeneratedShaderVariants({QShader::StandardShader});
    QShader shader = baker.bake();
    if (!shader.isValid()) {
        return failure("a shader failed to compile: " + baker.errorMessage().simplified());
    }
#ifdef Q_OS_WIN
    if (backend == QRhi::D3D11) {
        return withBytecode(shader);
    }
#endif
    return shader;
}

/// Starting the compiler alone takes longer than reading every shader of a look from disk.
Result<QShader> bakeOrRecall(const QByteArray& source, QShader::Stage stage, QRhi::Implementation backend) {
    const QByteArray name =
        QCryptographicHash::hash(source + qVersion() + QByteArray::number(backend), QCryptographicHash::Sha1).toHex();
    const QString path = QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/shaders/" + name + ".qsb";
    if (QFile kept(path); kept.open(QIODevice::ReadOnly)) {
        if (QShader shader = QShader::fromSerialized(kept.readAll()); shader.isValid()) {
            return shader;
        }
    }
    return bakeAnew(source, stage, backend).transform([&](const QShader& shader) {
        // A cache that cannot be written only costs time.
        std::ignore = writeAtomically(path, shader.serialized());
        return shader;
    });
}

} // namespace

Shader ShaderCache::requestStage(const QString& source, QShader::Stage stage) {
    if (source.isEmpty()) {
        return nullptr;
    }
    Shader& shader = m_bySource[source];
    if (!shader) {
        ++m_bakeCount;
        shader = m_requests.emplace_back(source, stage, std::make_shared<QShader>()).shader;
    }
    return shader;
}

LinkedShaders ShaderCache::request(const QString& key, const std::function<ProgramSource()>& write) {
    if (const auto known = m_linked.constFind(key); known != m_linked.constEnd()) {
        return *known;
    }
    const ProgramSource source = write();
    return m_linked[key] = {requestStage(source.vertex, QShader::VertexStage),
                            requestStage(source.fragment, QShader::FragmentStage),
                            requestStage(source.compute, QShader::ComputeStage),
                            source.liveValues,
                            source.constants,
                            source.samplers};
}

Result<> ShaderCache::bakeRequested() {
    std::vector<Request> requests = std::exchange(m_requests, {});
    // Qt's own pool may be busy with the search trees of a large model.
    QThreadPool threads;
    QtConcurrent::blockingMap(&threads, requests, [this](Request& it) {
        it.status = bakeOrRecall(it.source.toUtf8(), it.stage, m_backend).transform([&](const QShader& baked) {
            *it.shader = baked;
        });
    });
    const auto failed = std::ranges::find_if(requests, [](const Request& it) { return !it.status; });
    if (failed == requests.end()) {
        return {};
    }
    m_linked.clear();
    std::ranges::for_each(requests, [this](const Request& it) { m_bySource.remove(it.source); });
    return failed->status;
}

} // namespace celsmith
