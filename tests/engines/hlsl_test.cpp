#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compile/functions.h"
#include "core/compile/hlsl.h"
#include "render/passes/screen_pass.h"
#include "render/shaders/shader_cache.h"
#include "render/shaders/uniforms.h"
#include "tests/support/hlsl.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

#include <QRandomGenerator>
#include <rhi/qshaderbaker.h>

using namespace celsmith;

namespace {

constexpr int side = 32;

/// Calls a function with other arguments at each pixel, and gives its result as four floats.
QString harnessFor(const ShadingFunction& function) {
    static const QMap<QString, QString> arguments{{"float", "%1.x"},
                                                  {"vec2", "%1.xy"},
                                                  {"vec3", "%1.xyz"},
                                                  {"vec4", "%1"},
                                                  {"bool", "%1.x > 0.5"},
                                                  {"int", "int(abs(%1.x) * 4.0)"},
                                                  {"ivec2", "ivec2(abs(%1.xy) * 1.5)"},
                                                  {"ivec4", "ivec4(0, 0, 31, 31)"},
                                                  {"sampler2D", "numbers"}};
    static const QMap<QString, QString> results{{"vec2", "%1.xyxy"}, {"vec3", "%1.xyzx"}, {"vec4", "%1"}};
    QStringList given;
    for (const auto& argument : function.arguments) {
        given << QString(arguments[argument.type])
                     .replace("%1", QString("texelFetch(numbers, ivec2(at.x, (at.y + %1) & 31), 0)").arg(given.size()));
    }
    const QString call = function.name + '(' + given.join(", ") + ')';
    return functionsCalledBy(call) + "vec4 tested(ivec2 at) {\n    return " +
           results.value(function.returnType, "vec4(float(%1))").arg(call) + ";\n}\n";
}

Shader bakeGlsl(const QString& code) {
    QShaderBaker baker;
    baker.setSourceString(
        ("#version 440\nlayout(binding = 7) uniform sampler2D numbers;\nlayout(location = 0) out vec4 result;\n" +
         code + "void main() { result = tested(ivec2(gl_FragCoord.xy)); }")
            .toUtf8(),
        QShader::FragmentStage);
    baker.setGeneratedShaders({{QShader::SpirvShader, QShaderVersion(100)}});
    baker.setGeneratedShaderVariants({QShader::StandardShader});
    return std::make_shared<const QShader>(baker.bake());
}

Shader bakeHlsl(const QString& code) {
    const QString prelude = R"(
[[vk::binding(8)]] Texture2D numbers;
[[vk::binding(9)]] SamplerState smooth;
int2 textureSize(Texture2D source, int level) { uint width, height; source.GetDimensions(width, height); return int2(width, height); }
float4 texelFetch(Texture2D source, int2 pixel, int level) { return source.Load(int3(pixel, level)); }
float4 sampleMapLod(Texture2D source, float2 uv, float level) { return source.SampleLevel(smooth, uv, level); }
)";
    auto shader = std::make_shared<QShader>();
    shader->setStage(QShader::FragmentStage);
    shader->setShader(
        {QShader::SpirvShader, QShaderVersion(100)},
        {must(compileHlsl(prelude + code +
                              "float4 main(float4 at : SV_Position) : SV_Target { return tested(int2(at.xy)); }",
                          "frag")),
         "main"});
    return shader;
}

/// The share of a shader's results that differ from another's, or are numbers in one of them only.
double disagreement(const Shader& first, const Shader& second) {
    Gpu& gpu = testRenderer(QRhi::Vulkan).gpu();
    QImage numbers(side, side, QImage::Format_RGBA32FPx4);
    QRandomGenerator random(7);
    std::ranges::generate(std::span(reinterpret_cast<float*>(numbers.bits()), size_t(4) * side * side),
                          [&] { return float(random.generateDouble() * 2.4 - 0.4); });
    const Target input(gpu, numbers.size(), {QRhiTexture::RGBA32F});
    BindingList bindings = ScreenPass::reading(gpu, {input.texture()});
    bindings.push_back(
        QRhiShaderResourceBinding::texture(8, QRhiShaderResourceBinding::FragmentStage, input.texture()));
    bindings.push_back(QRhiShaderResourceBinding::sampler(9, QRhiShaderResourceBinding::FragmentStage,
                                                          gpu.sampler(QRhiSampler::Linear)));
    static ShaderCache shaders(QRhi::Vulkan);
    std::array<QRhiReadbackResult, 2> results;
    QRhiCommandBuffer* commands = nullptr;
    gpu.rhi().beginOffscreenFrame(&commands);
    gpu.uploads().uploadTexture(input.texture(), numbers);
    for (size_t i = 0; i < results.size(); ++i) {
        const Target target(gpu, numbers.size(), {QRhiTexture::RGBA32F});
        gpu.submitUploads(*commands);
        commands->beginPass(target.target.get(), QColor::fromRgbF(float(i), 0, 0), {1, 0});
        ScreenPass(gpu).draw(*commands, *target.target, must(shaders.get("screen.vert")), i == 0 ? first : second,
                             bindings, numbers.rect());
        commands->endPass();
        gpu.uploads().readBackTexture({target.texture()}, &results[i]);
        gpu.submitUploads(*commands);
    }
    gpu.rhi().endOffscreenFrame();
    must(gpu.status());
    const auto floatsOf = [&](size_t i) {
        return std::span(reinterpret_cast<const float*>(results[i].data.constData()), size_t(4) * side * side);
    };
    int differing = 0;
    int finite = 0;
    for (const auto& [a, b] : std::views::zip(floatsOf(0), floatsOf(1))) {
        finite += int(std::isfinite(a) || std::isfinite(b));
        differing += int(std::isfinite(a) != std::isfinite(b) || std::abs(a - b) > 1e-4f * std::max(std::abs(a), 1.0f));
    }
    return finite > 0 ? double(differing) / finite : 1;
}

} // namespace

class HlslTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEEDS(hasGlslang() && Device::open(QRhi::Vulkan), "glslang and Vulkan."); }

    void onlyWholeWordsAreRespelt() {
        QCOMPARE(toHlsl("vec3 mixed = mix(vec3(a), vec3(f(a, b), b, c), point); // mix"),
                 "float3 mixed = lerp(((float3)(a)), float3(f(a, b), b, c), point_); // mix");
    }

    void everyFunctionGivesWhatItsGlslGives_data() {
        QTest::addColumn<QString>("name");
        for (const QString& name : shadingFunctionNames()) {
            QTest::newRow(qPrintable(name)) << name;
        }
    }
    void everyFunctionGivesWhatItsGlslGives() {
        QFETCH(QString, name);
        const QString code = harnessFor(shadingFunction(name));
        QCOMPARE(disagreement(bakeGlsl(code), bakeHlsl(toHlsl(code))), 0);
    }

    void aWrongSpellingIsCaught() {
        const QString code = harnessFor(shadingFunction("stripeMark"));
        QCOMPARE_GT(disagreement(bakeGlsl(code), bakeHlsl(toHlsl(code, {{"fract", "saturate"}}))), 0.01);
    }
};

CELSMITH_TEST(HlslTest)
#include "hlsl_test.moc"
