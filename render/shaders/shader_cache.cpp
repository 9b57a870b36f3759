#include "render/shaders/shader_cache.h"

#include "core/base/files.h"
#include "render/shaders/bytecode.h"

#include <QCryptographicHash>
#include <QStandardPaths>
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

Result<> ShaderCache::bake(const QString& source, QShader::Stage stage, Shader& shader) {
    shader = m_bySource.value(source);
    if (shader || source.isEmpty()) {
        return {};
    }
    ++m_bakeCount;
    return bakeOrRecall(source.toUtf8(), stage, m_backend).transform([&](const QShader& baked) {
        shader = m_bySource[source] = std::make_shared<const QShader>(baked);
    });
}

Result<LinkedShaders> ShaderCache::get(const QString& key, const std::function<ProgramSource()>& write) {
    const QMutexLocker lock(&m_mutex);
    if (const auto known = m_linked.constFind(key); known != m_linked.constEnd()) {
        return *known;
    }
    const ProgramSource source = write();
    LinkedShaders linked{.liveValues = source.liveValues, .constants = source.constants, .samplers = source.samplers};
    return bake(source.vertex, QShader::VertexStage, linked.vertex)
        .and_then([&] { return bake(source.fragment, QShader::FragmentStage, linked.fragment); })
        .and_then([&] { return bake(source.compute, QShader::ComputeStage, linked.compute); })
        .transform([&] { return m_linked[key] = linked; });
}

} // namespace celsmith
