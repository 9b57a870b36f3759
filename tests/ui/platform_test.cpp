#include "core/base/files.h"
#include "render/gpu/abilities.h"
#include "tests/support/shot.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/shell/open_requests.h"

#include <QFileOpenEvent>
#include <QNativeGestureEvent>
#include <QWheelEvent>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#endif

using namespace celsmith;

namespace {

const char* const oneTriangle = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n";

void swipe(QWidget& widget, QPoint pixels, Qt::KeyboardModifiers keys = {}) {
    const QPointF middle = widget.rect().center();
    QWheelEvent event(middle, widget.mapToGlobal(middle), pixels, 2 * pixels, {}, keys, Qt::ScrollUpdate, false);
    QCoreApplication::sendEvent(&widget, &event);
}

void pinch(QWidget& widget, double factor) {
    const QPointF middle = widget.rect().center();
    QNativeGestureEvent event(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, middle, middle,
                              widget.mapToGlobal(middle), std::log(factor), {});
    QCoreApplication::sendEvent(&widget, &event);
}

#ifdef Q_OS_WIN
/// As a program does that lets no other touch the file.
HANDLE holdOpen(const QString& path) {
    return CreateFileW(path.toStdWString().c_str(), GENERIC_WRITE, 0, nullptr, OPEN_EXISTING, 0, nullptr);
}
#endif

} // namespace

class PlatformTest : public QObject {
    Q_OBJECT

private slots:
    void twoFingersOrbitAndPanAndAPinchZooms() {
        Studio studio;
        const auto reach = [&] { return glm::distance(studio.document.camera().eye, studio.document.camera().target); };
        const Camera start = studio.document.camera();
        const double distance = reach();
        swipe(studio.viewport, {40, 20});
        QCOMPARE_LT(studio.document.camera().eye.x, start.eye.x);
        COMPARE_PLACE(studio.document.camera().target, start.target);
        COMPARE_NEAR(reach(), distance, 1e-6);
        swipe(studio.viewport, {0, 20}, Qt::ShiftModifier);
        QCOMPARE_GT(studio.document.camera().target.y, start.target.y);
        // Any zoom first moves the target to the depth of what is under the pointer.
        pinch(studio.viewport, 1);
        const double toSurface = reach();
        pinch(studio.viewport, 2);
        COMPARE_NEAR(reach(), toSurface / 2, 1e-3);
    }

    void twoFingersPanTheNodesAndAPinchZoomsThem() {
        Studio studio;
        const auto length = [&] { return studio.canvas.toWidget({1000, 0}).x() - studio.canvas.toWidget({}).x(); };
        const QPoint origin = studio.canvas.toWidget({});
        const int before = length();
        swipe(studio.canvas, {30, -10});
        QCOMPARE(studio.canvas.toWidget({}), origin + QPoint(30, -10));
        pinch(studio.canvas, 1.5);
        COMPARE_NEAR(length(), 1.5 * before, 3);
    }

    void opensWhatFinderSends() {
        Studio studio;
        OpenRequests requests(studio.window.files());
        QFileOpenEvent event(writeScratch("三角 é.obj", oneTriangle));
        QCoreApplication::sendEvent(QCoreApplication::instance(), &event);
        studio.settle();
        QCOMPARE(studio.document.scene()->path, event.file());
    }

    void aDeviceThatFallsShortIsToldWhatItLacks() {
        QVERIFY(checkAbilities(abilitiesOf(testRenderer().gpu().rhi())));
        QCOMPARE(errorOf(checkAbilities({{"inputs", 8, 16, true}, {"floats", 0}, {"compute", 0, 0}})),
                 "the graphics device lacks 16 inputs (it has 8), floats");
    }

#ifdef Q_OS_WIN
    void shadersReachTheDeviceAsBytecodeAlone() {
        Shot(Studio().document.scene()).render();
        QCOMPARE(testRenderer().sides().after->plan->display.fragment->availableShaders(),
                 QList<QShaderKey>({{QShader::DxbcShader, QShaderVersion(50)}}));
    }

    void aModelThatItsWriterHoldsReloadsOnceItIsFree() {
        const QString path = writeScratch("held/a.obj", oneTriangle);
        Studio studio(path);
        writeScratch("held/a.obj", QByteArray(oneTriangle) + "f 3 2 1\n");
        const HANDLE file = holdOpen(path);
        QVERIFY(file != INVALID_HANDLE_VALUE);
        QTest::qWait(3000);
        CloseHandle(file);
        QTRY_COMPARE_WITH_TIMEOUT(studio.document.scene()->triangleCount(), 2, 60'000);
    }

    void savingOverAHeldFileFailsAndLeavesItWhole() {
        const QString path = writeScratch("kept/a.look.json", "old");
        const HANDLE file = holdOpen(path);
        const Result<> saved = writeAtomically(path, "new");
        CloseHandle(file);
        VERIFY_CONTAINS(errorOf(saved), "cannot be written");
        QCOMPARE(bytesOf(path), "old");
        QCOMPARE(QDir(scratch("kept")).entryList(QDir::Files), QStringList{"a.look.json"});
    }
#endif
};

CELSMITH_TEST(PlatformTest)
#include "platform_test.moc"
