#include "render/shader_cache.h"

#include "render/shader_source.h"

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
    QShaderBaker baker;
    baker.setSourceString(passSource(file, program, bindings, firstSampler).toUtf8(), stage, file);
    baker.setGeneratedShaders({languageOf(m_backend, stage)});
    baker.setGeneratedShaderVariants({QShader::StandardShader});
    const QShader shader = baker.bake();
    if (!shader.isValid()) {
        return failure("a shader failed to compile: " + baker.errorMessage().simplified());
    }
    ++m_bakeCount;
    return m_shaders[key] = std::make_shared<const QShader>(shader);
}

} // namespace celsmith
