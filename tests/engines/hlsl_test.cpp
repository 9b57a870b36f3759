#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compile/portable/evaluate.h"
#include "core/compile/portable/functions.h"
#include "core/compile/portable/printer.h"
#include "render/passes/screen_pass.h"
#include "render/shaders/shader_cache.h"
#include "render/shaders/uniforms.h"
#include "tests/support/hlsl.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

#include <QRandomGenerator>
#include <rhi/qshaderbaker.h>

using namespace celsmith;

namespace {

constexpr int side = 32;

/// Calls a function with other arguments at each pixel `at`, and gives its result as four floats.
Term harnessFor(const Function& function) {
    std::vector<Term> given;
    const Term at = variable("at", ivec2Type);
    const bool isSteady = std::ranges::contains(withCallees({function.name}), "steadyNoise", &Function::name);
    for (const auto& [type, name, indent] : function.parameters) {
        const Term row = operate("&", {operate("+", {swizzle(at, "y"), literal(double(given.size()), intType)}),
                                       literal(side - 1, intType)});
        const Term numbers = variable("numbers", samplerType);
        const Term four =
            callBuiltIn("texelFetch", {numbers, construct(ivec2Type, {swizzle(at, "x"), row}), literal(0, intType)});
        Term some = swizzle(four, QString("xyzw").left(type.size));
        // Steady noise takes the logarithm of these lengths.
        if (isSteady && name.contains(QRegularExpression("^size$|Size$|Length$|^viewHeight$"))) {
            some = operate("+", {callBuiltIn("abs", {some}), literal(2)});
        }
        const Term first = literal(0, ivec2Type);
        given.push_back(
            type == samplerType ? numbers
            : type == boolType  ? operate(">", {some, literal(0.5)})
            : !type.isWhole()   ? some
            : type.size == 4
                ? construct(type, {first, literal(side - 1, ivec2Type)})
                : construct(type, {operate("*", {callBuiltIn("abs", {some}), literal(type.size == 1 ? 4 : 1.5)})}));
    }
    const Term call = callFunction(function, given);
    return function.result.size == 1 ? construct(vec4Type, {construct(floatType, {call})})
                                     : swizzle(call, QString("xyzw").left(function.result.size).repeated(2).left(4));
}

QString printed(const Term& harness, const Printer& printer) {
    Reads reads;
    reads.add(harness);
    return printer.printWithCallees(reads.functions) +
           QString("%1 tested(%2 at) {\n    return %3;\n}\n")
               .arg(printer.print(vec4Type), printer.print(ivec2Type), printer.print(harness));
}

const QImage& testNumbers() {
    static const QImage numbers = [] {
        QImage made(side, side, QImage::Format_RGBA32FPx4);
        QRandomGenerator random(7);
        std::ranges::generate(std::span(reinterpret_cast<float*>(made.bits()), size_t(4) * side * side),
                              [&] { return float(random.generateDouble() * 2.4 - 0.4); });
        return made;
    }();
    return numbers;
}

Shader bakeGlsl(const QString& code) {
    QShaderBaker baker;
    baker.setSourceString(
        ("#version 440\nlayout(binding = 8) uniform sampler2D numbers;\nlayout(location = 0) out vec4 result;\n" +
         code + "void main() { result = tested(ivec2(gl_FragCoord.xy)); }")
            .toUtf8(),
        QShader::FragmentStage);
    baker.setGeneratedShaders({{QShader::SpirvShader, QShaderVersion(100)}});
    baker.setGeneratedShaderVariants({QShader::StandardShader});
    return std::make_shared<const QShader>(baker.bake());
}

Shader bakeHlsl(const QString& code) {
    const QString prelude = R"(
[[vk::binding(9)]] Texture2D numbers;
[[vk::binding(10)]] SamplerState smooth;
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

std::vector<float> resultsOf(const Shader& shader) {
    Gpu& gpu = testRenderer(QRhi::Vulkan).gpu();
    const QImage& numbers = testNumbers();
    const Target input(gpu, numbers.size(), {QRhiTexture::RGBA32F});
    BindingList bindings = ScreenPass::reading(gpu, {input.texture()});
    bindings.push_back(
        QRhiShaderResourceBinding::texture(9, QRhiShaderResourceBinding::FragmentStage, input.texture()));
    bindings.push_back(QRhiShaderResourceBinding::sampler(10, QRhiShaderResourceBinding::FragmentStage,
                                                          gpu.sampler(QRhiSampler::Linear)));
    static ShaderCache shaders(QRhi::Vulkan);
    const Shader vertex = shaders.request("vertex", [] { return plainSource("accumulate.frag"); }).vertex;
    must(shaders.bakeRequested());
    QRhiReadbackResult result;
    QRhiCommandBuffer* commands = nullptr;
    gpu.rhi().beginOffscreenFrame(&commands);
    gpu.uploads().uploadTexture(input.texture(), numbers);
    const Target target(gpu, numbers.size(), {QRhiTexture::RGBA32F});
    gpu.submitUploads(*commands);
    // A shader that drew nothing must agree with no other.
    static int runs = 0;
    commands->beginPass(target.target.get(), QColor::fromRgbF(float(++runs % 2), 0, 0), {1, 0});
    ScreenPass(gpu).draw(*commands, *target.target, vertex, shader, bindings, numbers.rect());
    commands->endPass();
    gpu.uploads().readBackTexture({target.texture()}, &result);
    gpu.submitUploads(*commands);
    gpu.rhi().endOffscreenFrame();
    must(gpu.status());
    const auto* floats = reinterpret_cast<const float*>(result.data.constData());
    return {floats, floats + size_t(4) * side * side};
}

/// For the first rows only.
std::vector<float> resultsOnCpu(const Term& harness) {
    std::vector<float> results;
    for (int i = 0; i < 4 * side; ++i) {
        const int row = i / side;
        const Environment environment{[&](const QString&) { return Numbers(i % side, row, 0, 0); },
                                      [](const QString&, const std::vector<Numbers>& operands) {
                                          return Numbers(
                                              texelOf(testNumbers(), {int(operands[1].x), int(operands[1].y)}));
                                      }};
        const glm::vec4 result = evaluate(harness, environment);
        results.insert(results.end(), {result.x, result.y, result.z, result.w});
    }
    return results;
}

/// The share of results that differ, or are numbers in one of them only.
double disagreement(const std::vector<float>& first, const std::vector<float>& second, float tolerance = 1e-4f) {
    int differing = 0;
    int finite = 0;
    for (const auto& [a, b] : std::views::zip(first, second)) {
        finite += int(std::isfinite(a) || std::isfinite(b));
        differing +=
            int(std::isfinite(a) != std::isfinite(b) || std::abs(a - b) > tolerance * std::max(std::abs(a), 1.0f));
    }
    return finite > 0 ? double(differing) / finite : 1;
}

} // namespace

class HlslTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEEDS(hasGlslang() && Device::open(QRhi::Vulkan), "glslang and Vulkan."); }

    void everyFunctionGivesWhatItsGlslGives_data() {
        QTest::addColumn<QString>("name");
        for (const QString& name : shadingFunctions().keys()) {
            QTest::newRow(qPrintable(name)) << name;
        }
    }
    void everyFunctionGivesWhatItsGlslGives() {
        QFETCH(QString, name);
        const Function& function = shadingFunction(name);
        const Term harness = harnessFor(function);
        const std::vector<float> ofGlsl = resultsOf(bakeGlsl(printed(harness, Printer::glsl())));
        QCOMPARE(disagreement(ofGlsl, resultsOf(bakeHlsl(printed(harness, Printer::hlsl())))), 0);
        // The CPU works out surfaces only, for picking. It rounds otherwise, which a steep function shows.
        if (!std::ranges::contains(function.parameters, samplerType, &Function::Parameter::type)) {
            QCOMPARE_LE(disagreement(ofGlsl, resultsOnCpu(harness), 1e-3f), 0.02);
        }
    }

    void aWrongSpellingIsCaught() {
        const Term harness = harnessFor(shadingFunction("stripeMark"));
        Printer wrong = Printer::hlsl();
        wrong.functions["fract"] = "saturate";
        QCOMPARE_GT(disagreement(resultsOf(bakeGlsl(printed(harness, Printer::glsl()))),
                                 resultsOf(bakeHlsl(printed(harness, wrong)))),
                    0.01);
    }
};

CELSMITH_TEST(HlslTest)
#include "hlsl_test.moc"
