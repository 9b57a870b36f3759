#include "tests/support/browser.h"
#include "tests/support/pixels.h"
#include "tests/support/shot.h"
#include "tests/support/test.h"

using namespace celsmith;

class ThreeVrmTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { NEEDS(hasBrowser(), "Chromium, and the packages that ./dev test installs."); }

    void mtoonLooksAsItsAuthorMadeIt_data() {
        QTest::addColumn<QString>("model");
        QTest::newRow("godette") << realModel("vrm0-godette/Godette_vrm_v4.vrm");
        QTest::newRow("cube") << realModel("mtoon1-cube/cube.gltf");
    }

    void mtoonLooksAsItsAuthorMadeIt() {
        QFETCH(QString, model);
        SKIP_WITHOUT(model);
        const Shot shot = framedShot(model, "imported", {720, 720}).withoutLines();
        const QImage theirs = renderInThreeVrm(model, shot);
        keepPicture(shot.render(), "ours");
        keepPicture(theirs, "theirs");
        qInfo("%.2f%% of pixels", 100 * shareAlike(shot.render(), theirs));
        QCOMPARE_GE(shareAlike(shot.render(), theirs), 0.95);
    }
};

CELSMITH_TEST(ThreeVrmTest)
#include "three_vrm_test.moc"
