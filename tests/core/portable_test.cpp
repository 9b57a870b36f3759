#include "core/base/files.h"
#include "core/base/template.h"
#include "core/compile/portable/evaluate.h"
#include "core/compile/portable/functions.h"
#include "core/compile/portable/parser.h"
#include "core/compile/portable/printer.h"
#include "tests/support/test.h"

using namespace celsmith;

class PortableTest : public QObject {
    Q_OBJECT

private slots:
    void glslIsPrintedAsItWasWritten() {
        QCOMPARE_GT(shadingFunctions().size(), 150);
        for (const Function& function : shadingFunctions()) {
            const QString printed = Printer::glsl().print(function);
            QVERIFY2(builtInText(function.place.section(':', 0, 0)).remove('\r').contains(printed),
                     qPrintable(printed));
        }
    }

    void hlslKeepsNamesAndComments() {
        const auto parsed = must(parseFunctions({{"a.glsl", "// Mixes a vec3.\n"
                                                            "vec3 mixed(float point, vec3 fractal) {\n"
                                                            "    // mix, fract\n"
                                                            "    vec3 mixture = mix(vec3(point), fract(fractal),\n"
                                                            "                       0.5);\n"
                                                            "    return mixture;\n"
                                                            "}\n"}}));
        QCOMPARE(Printer::hlsl().print(parsed["mixed"]),
                 "// Mixes a vec3.\n"
                 "float3 mixed(float point_, float3 fractal) {\n"
                 "    // mix, fract\n"
                 "    float3 mixture = lerp(((float3)(point_)), frac(fractal),\n"
                 "                       0.5);\n"
                 "    return mixture;\n"
                 "}\n");
    }

    void codeOutsideTheSubsetIsRefusedWithItsPlace_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("message");
        const auto inBody = [](const char* name, const QString& line, const QString& message) {
            QTest::newRow(name) << QString("float f(float size, vec2 uv) {\n    " + line + "\n    return size;\n}\n")
                                << QString("a.glsl:2: " + message);
        };
        inBody("misspelt name", "size = sise;", "\"sise\" is unknown; did you mean \"size\"?");
        inBody("conversion", "size = 1;", "expected float, not int");
        inBody("conversion in a sum", "size = size + 1;", "+ cannot take (float, int)");
        inBody("unknown function", "size = dFdx(size);", "the function \"dFdx\" is unknown");
        inBody("wrong operands", "size = dot(uv, size);", "dot cannot take (vec2, float)");
        inBody("unlike limits", "uv = clamp(uv, size, uv);", "clamp cannot take (vec2, float, vec2)");
        inBody("short vector", "size = uv.z;", "z cannot take (vec2)");
        inBody("short constructor", "vec4 a = vec4(uv, 1.0);", "vec4 cannot take (vec2, float)");
        inBody("vectors compared", "bool a = uv == uv;", "== cannot take (vec2, vec2)");
        inBody("matrix", "mat2 a = mat2(1.0);", "\"mat2\" begins no statement");
        inBody("while", "while (true) {}", "\"while\" begins no statement");
        inBody("no braces", "if (true) size = 1.0;", "expected \"{\"");
        inBody("hidden name", "float size = 1.0;", "\"size\" is already declared");
        QTest::newRow("global") << "\nfloat a = 1.0;" << "a.glsl:2: portable code has only functions";
        QTest::newRow("out") << "float f(out float a) { return a; }" << "a.glsl:1: \"out\" is no type";
        QTest::newRow("overload") << "int f() { return 1; }\nint f(int a) { return a; }"
                                  << "a.glsl:2: there is already";
        QTest::newRow("recursion") << "int f() { return g(); }\nint g() { return f(); }" << "a.glsl:1: f calls itself";
        QTest::newRow("no return") << "int f(int a) { a = 1; }" << "a.glsl:1: f must end with a return";
        QTest::newRow("cut short") << "int f() {\n return" << "a.glsl:2: the file ends";
    }
    void codeOutsideTheSubsetIsRefusedWithItsPlace() {
        QFETCH(QString, source);
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorOf(parseFunctions({{"a.glsl", source}})), message);
    }

    void callsAreFoundInTheTreeAndNotInTheText() {
        const auto parsed =
            must(parseFunctions({{"a.glsl", "int f(int g) {\n// h()\nreturn g + k(); }"},
                                 {"b.glsl", "int g() { return 1; } int h() { return 1; } int k() { return 1; }"}}));
        QCOMPARE(parsed["f"].calls, QStringList("k"));
        QCOMPARE(channelsRead(shadingFunction("postCel"), "lightTexel"), "rb");
        QCOMPARE(channelsRead(shadingFunction("viewShadow"), "lightTexel"), "ga");
    }

    void theCpuWorksOutATerm() {
        const Term call = callFunction(shadingFunction("progress"), {literal(1), literal(3), literal(1.5)});
        QCOMPARE(evaluate(operate("*", {operate("-", {call, literal(1)}), literal(2, vec2Type)}), {}).y, -1.5);
    }

    void templatesKeepInsertedTextAsText() {
        const Template page{"t", "a {{x}}\n{{#on}}\nb\n{{^on}}\n{{unknown}}\n{{/on}}\n{{/on}}\n{{#off}}c{{/off}}."};
        QCOMPARE(page.fill({{"x", "{{on}}"}, {"on", "1"}}), "a {{on}}\nb\n.");
    }

    void anUnfilledSlotIsAnErrorWithItsPlace() {
        const auto faultOf = [](const QString& text) {
            return errorOf(Template{"t.txt", text}.fill([](const QString&) { return std::nullopt; },
                                                        [](const QString&) { return true; }));
        };
        QCOMPARE(faultOf("one\ntwo {{width}}"), "t.txt:2: nothing fills the slot \"width\"");
        QCOMPARE(faultOf("{{#a}}\n"), "t.txt:2: the section \"a\" is not closed");
        QCOMPARE(faultOf("{{#a}}{{/b}}"), "t.txt:1: the section \"b\" is not open");
    }
};

CELSMITH_TEST(PortableTest)
#include "portable_test.moc"
