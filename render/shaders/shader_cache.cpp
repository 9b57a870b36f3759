#include "render/shaders/shader_cache.h"

#include "core/base/files.h"
#include "render/shaders/shader_source.h"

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
        return {QShader::MslShader, QShaderVersion(12)};
    case QRhi::D3D11:
        return {QShader::HlslShader, QShaderVersion(50)};
    default:
        return {QShader::SpirvShader, QShaderVersion(100)};
    }
}

/// Starting the compiler alone takes longer than reading every shader of a look from disk.
Result<QShader> bakeOrRecall(const QByteArray& source, QShader::Stage stage, QRhi::Implementation backend) {
    const QByteArray name =
        QCryptographicHash::hash(source + qVersion() + QByteArray::number(backend), QCryptographicHash::Sha1).toHex();
    QFile kept(QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/shaders/" + name + ".qsb");
    if (QShader shader = kept.open(QIODevice::ReadOnly) ? QShader::fromSerialized(kept.readAll()) : QShader();
        shader.isValid()) {
        return shader;
    }
    QShaderBaker baker;
    baker.setSourceString(source, stage);
    baker.setGeneratedShaders({languageOf(backend, stage)});
    baker.setGeneratedShaderVariants({QShader::StandardShader});
    QShader shader = baker.bake();
    if (!shader.isValid()) {
        return failure("a shader failed to compile: " + baker.errorMessage().simplified());
    }
    // A cache that cannot be written only costs time.
    std::ignore = writeAtomically(kept.fileName(), shader.serialized());
    return shader;
}

} // namespace

Result<Shader> ShaderCache::get(const QString& file, const Program& program, const Bindings& bindings,
                                int firstSampler) {
    QString key = file + QString::number(firstSampler) + program.text();
    for (const Uniform& uniform : bindings.uniforms) {
        key += uniform.name + ' ';
    }
    for (const Sampler& sampler : bindings.samplers) {
        key += sampler.name + ' ';
    }
    const QMutexLocker lock(&m_mutex);
    if (Shader known = m_shaders.value(key)) {
        return known;
    }

    const QShader::Stage stage = file.endsWith(".vert")   ? QShader::VertexStage
                                 : file.endsWith(".comp") ? QShader::ComputeStage
                                                          : QShader::FragmentStage;
    ++m_bakeCount;
    return bakeOrRecall(passSource(file, program, bindings, firstSampler).toUtf8(), stage, m_backend)
        .transform([&](const QShader& shader) { return m_shaders[key] = std::make_shared<const QShader>(shader); });
}

} // namespace celsmith
