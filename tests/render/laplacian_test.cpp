#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

glm::vec3 normalOf(glm::vec4 geometry) {
    const glm::vec2 folded = glm::vec2(int(geometry.z) % 4096, int(geometry.z) / 4096) / 2047.0f - 1.0f;
    const float z = 1 - std::abs(folded.x) - std::abs(folded.y);
    return glm::normalize(
        glm::vec3(z >= 0 ? folded : (1.0f - glm::abs(glm::vec2(folded.y, folded.x))) * glm::sign(folded), z));
}

/// Black lines on white, by the plain kernel.
QImage reference(const Shot& shot, int kernel) {
    const QImage geometry = lastBuffer("geometry");
    const Node& node = *shot.look.find("lines");
    const bool relative = node.get<QString>("depth_mode") == "relative";
    const double emptyDepth = relative ? 0 : 2 * shot.camera.clipRange(shot.scene->bounds).y;
    std::vector<glm::dvec4> values;
    for (int i = 0; i < geometry.width() * geometry.height(); ++i) {
        const glm::vec4 texel = texelOf(geometry, {i % geometry.width(), i / geometry.width()});
        values.push_back(texel.x > 0 ? glm::dvec4(normalOf(texel), relative ? 1 / texel.x : texel.x)
                                     : glm::dvec4(0, 0, 0, emptyDepth));
    }
    const auto valueAt = [&](int x, int y) {
        const int index =
            std::clamp(y, 0, geometry.height() - 1) * geometry.width() + std::clamp(x, 0, geometry.width() - 1);
        return values[size_t(index)];
    };
    const auto ramp = [&](const QString& name, double x) {
        const double low = node.number(name + "_low");
        return std::clamp((x - low) / (node.number(name + "_high") - low), 0.0, 1.0);
    };
    return paintImage(geometry.size(), [&](QPoint at) {
        const glm::dvec4 centre = valueAt(at.x(), at.y());
        glm::dvec4 sum = -centre;
        for (int i = 0; i < kernel * kernel; ++i) {
            sum += valueAt(at.x() + i % kernel - kernel / 2, at.y() + i / kernel - kernel / 2);
        }
        const glm::dvec4 response = glm::abs(centre - sum / (kernel * kernel - 1.0));
        const double depth = relative ? response.w / std::max(centre.w, 1e-30) : response.w;
        return glm::vec3(float(
            1 - std::max(ramp("normal", std::max({response.x, response.y, response.z}) / 2), ramp("depth", depth))));
    });
}

} // namespace

class LaplacianTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { qunsetenv("CELSMITH_NO_COMPUTE"); }

    void matchesThePlainKernel_data() {
        QTest::addColumn<int>("kernel");
        QTest::addColumn<QString>("mode");
        QTest::newRow("3") << 3 << "relative";
        QTest::newRow("15") << 15 << "relative";
        QTest::newRow("31") << 31 << "relative";
        QTest::newRow("5 in metres") << 5 << "metres";
    }

    void matchesThePlainKernel() {
        QFETCH(int, kernel);
        QFETCH(QString, mode);
        Shot shot = framedShot({}, "laplacian", {1080, 1080});
        // A strip down the middle keeps the plain kernel affordable.
        shot.options.size.setWidth(kernel > 5 ? 40 : 400);
        shot.set(
            QString(
                "background.color=#fff lines.kernel=%1 lines.depth_mode=%2 lines.normal_high=0.3 lines.depth_high=0.03")
                .arg(kernel)
                .arg(mode));
        const QImage computed = shot.render();
        const QImage expected = reference(shot, kernel);
        const int allowed = expected.width() * expected.height() / 1000;
        QCOMPARE_GT(colorsIn(expected).size(), 100);
        QCOMPARE_LE(countDifferences(computed, expected, 1), allowed);
        qputenv("CELSMITH_NO_COMPUTE", "1");
        QCOMPARE_LE(countDifferences(shot.render(), expected, 1), allowed);
    }

    void kernelScalesWithThePicture() {
        Shot shot(Piece{cardMesh()}, "laplacian");
        for (const auto& [height, kernel] : {std::pair(270, 3), {1080, 9}, {2160, 19}}) {
            shot.options.size = {height, height};
            const QImage row = shot.set("lines.kernel=9").render().copy(0, height / 2, height / 2, 1);
            QCOMPARE(countPixels(row, isBlack), kernel - 1);
        }
    }

    void mappedNormalsAreAChoice() {
        ModelMaterial bumpy = white;
        bumpy.normalMap =
            paintedTexture([](glm::vec2 uv) { return QColor(int(uv.x * 16) % 2 == 0 ? 20 : 235, 128, 200); });
        Shot shot(Piece{cardMesh(), placed({}), bumpy}, "laplacian");
        QCOMPARE(changesInRow(shot.render().copy(50, 50, 170, 170), 9), 0);
        QCOMPARE_GT(changesInRow(shot.set("scene.normals=mapped").render().copy(50, 50, 170, 170), 9), 20);
    }
};

CELSMITH_TEST(LaplacianTest)
#include "laplacian_test.moc"
