#include "render/shaders/bytecode.h"

#ifdef Q_OS_WIN
#include <QMap>

#include <wrl/client.h>

#include <d3dcompiler.h>

namespace celsmith {
namespace {

using Microsoft::WRL::ComPtr;

QByteArray contentsOf(const ComPtr<ID3DBlob>& blob) {
    return blob ? QByteArray(static_cast<const char*>(blob->GetBufferPointer()), qsizetype(blob->GetBufferSize()))
                : QByteArray();
}

} // namespace

Result<QShader> withBytecode(QShader shader) {
    static const QMap<QShader::Stage, const char*> profiles{
        {QShader::VertexStage, "vs_5_0"}, {QShader::FragmentStage, "ps_5_0"}, {QShader::ComputeStage, "cs_5_0"}};
    const QShaderKey text(QShader::HlslShader, QShaderVersion(50));
    const QShaderKey bytecode(QShader::DxbcShader, QShaderVersion(50));
    const QShaderCode source = shader.shader(text);
    ComPtr<ID3DBlob> code;
    ComPtr<ID3DBlob> errors;
    if (FAILED(D3DCompile(source.shader().constData(), SIZE_T(source.shader().size()), nullptr, nullptr, nullptr,
                          source.entryPoint().constData(), profiles[shader.stage()], 0, 0, &code, &errors))) {
        return failure("a shader failed to compile: " + QString::fromUtf8(contentsOf(errors).constData()).simplified());
    }
    shader.setShader(bytecode, {contentsOf(code), source.entryPoint()});
    shader.setResourceBindingMap(bytecode, shader.nativeResourceBindingMap(text));
    shader.removeShader(text);
    shader.removeResourceBindingMap(text);
    return shader;
}

} // namespace celsmith
#endif
