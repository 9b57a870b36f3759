#pragma once

#include "core/base/result.h"

#include <QImage>
#include <QProcessEnvironment>
#include <QTest>

namespace celsmith {

/// The value of a step that the test relies on. A failure ends the test with its message.
template <typename T>
T must(Result<T> result) {
    return orAbort(std::move(result));
}

/// The message of a step that should fail.
template <typename T>
QString errorOf(const Result<T>& result) {
    return result ? QString("(it did not fail)") : result.error().message;
}

/// A path in a folder that lasts as long as the test program.
QString scratch(const QString& name);
/// Writes a file there, and gives its path.
QString writeScratch(const QString& name, const QByteArray& bytes);
QByteArray bytesOf(const QString& path);
/// For running the program with a new home and no display. It holds only what the sanitizers need besides.
QProcessEnvironment bareEnvironment();

/// A real model, from the folder that CELSMITH_MODELS names or from ../shared/models. It may not exist.
QString realModel(const QString& path);
/// Leaves a picture, named after the running test, in the folder that CELSMITH_PICTURES names, if any.
void keepPicture(const QImage& picture, const QString& label);

inline constexpr auto shapell = "shapell/data/shapell.fbx";
inline constexpr auto mage = "kaykit-mage/Mage.glb";

/// Whether `./dev test --full` was asked for.
inline bool isFullRun() {
    return qEnvironmentVariableIsSet("CELSMITH_FULL");
}

/// Runs `work` in an application that is kept away from the user's own settings and presets.
int runAsTest(const std::function<int()>& work, int argc, char** argv);

} // namespace celsmith

#define CELSMITH_TEST(Test)                                                                                            \
    int main(int argc, char** argv) {                                                                                  \
        return celsmith::runAsTest([&] { return QTest::qExec(std::make_unique<Test>().get(), argc, argv); }, argc,     \
                                   argv);                                                                              \
    }

#define SKIP_WITHOUT(path)                                                                                             \
    if (!QFile::exists(path)) {                                                                                        \
        QSKIP("The real models are absent.");                                                                          \
    }

#define NEEDS(present, what)                                                                                           \
    if (!(present)) {                                                                                                  \
        QVERIFY2(!qEnvironmentVariableIsSet("CI"), "CI needs " what);                                                  \
        QSKIP("This needs " what);                                                                                     \
    }

#define COMPARE_NEAR(actual, expected, tolerance)                                                                      \
    do {                                                                                                               \
        const double found = (actual);                                                                                 \
        QVERIFY2(std::abs(found - (expected)) <= (tolerance),                                                          \
                 qPrintable(QString("%1 is %2, not %3").arg(#actual).arg(found).arg(expected)));                       \
    } while (false)

#define COMPARE_PLACE(actual, ...)                                                                                     \
    do {                                                                                                               \
        const glm::vec3 place = (actual);                                                                              \
        QVERIFY2(glm::distance(place, glm::vec3(__VA_ARGS__)) < 1e-3f,                                                 \
                 qPrintable(QString("%1 is %2, %3, %4").arg(#actual).arg(place.x).arg(place.y).arg(place.z)));         \
    } while (false)

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const auto whole = QString(text);                                                                              \
        QVERIFY2(whole.contains(part), qPrintable(whole));                                                             \
    } while (false)
