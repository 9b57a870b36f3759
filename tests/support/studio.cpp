#include "tests/support/studio.h"

#include "core/import/import.h"
#include "core/look/presets/library.h"
#include "tests/support/test.h"
#include "ui/viewport/window_backend.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QDockWidget>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QSettings>

namespace celsmith {

QRhi::Implementation studioBackend() {
    static const QRhi::Implementation backend = must(bestWindowBackend());
    return backend;
}

Studio::Studio(const QString& model, QRhi::Implementation backend)
    : window(backend), document(window.document()), viewport(child<Viewport>()), canvas(child<NodeCanvas>()) {
    window.resize(1366, 768);
    window.show();
    window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window));
    writeScratch("card.mtl", "newmtl left\nKd 1 1 1\nnewmtl right\nKd 1 1 1\n");
    const QString card =
        writeScratch("card.obj", "mtllib card.mtl\nv -2 -1 0\nv 0.5 -1 0\nv 0.5 1 0\nv -2 1 0\nv 2 -1 0\nv 2 1 0\n"
                                 "o Left\nusemtl left\nf 1 2 3 4\no Right\nusemtl right\nf 2 5 6 3\n");
    Look basic = must(findLook("basic"));
    basic.model = model.isEmpty() ? card : model;
    basic.camera = model.isEmpty() ? std::optional(Camera()) : std::nullopt;
    document.reset(basic, must(importModel(*basic.model)), {});
    settle();
}

void Studio::settle() {
    QVERIFY(QTest::qWaitFor(
        [&] { return !window.files().isBusy() && !window.exports().isBusy() && viewport.isSettled(); }, 120'000));
}

QImage Studio::picture() {
    settle();
    return viewport.grabFramebuffer();
}

QString Studio::pixel(double x, double y) {
    const QImage image = picture();
    return image.pixelColor(int(x * image.width()), int(y * image.height())).name();
}

QWidget* Studio::control(const QString& node, const QString& port) {
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    for (const QWidget* section : window.findChildren<QWidget*>("section")) {
        if (auto* found = section->findChild<QWidget*>(port); found && section->accessibleName() == node) {
            return found;
        }
    }
    qFatal("The inspector does not show %s.%s", qPrintable(node), qPrintable(port));
}

QAction* Studio::action(const QString& text) {
    QAction* best = nullptr;
    for (QAction* candidate : window.findChildren<QAction*>()) {
        if (candidate->text().remove('&').startsWith(text) &&
            (!best || candidate->text().size() < best->text().size())) {
            best = candidate;
        }
    }
    if (best) {
        return best;
    }
    qFatal("There is no command %s", qPrintable(text));
}

QAbstractButton* Studio::button(const QString& panel, const QString& name) {
    auto* dock = window.findChild<QDockWidget*>(panel);
    dock->raise();
    QAbstractButton* found = nullptr;
    const auto isThere = [&] {
        for (QAbstractButton* candidate : dock->findChildren<QAbstractButton*>()) {
            found = candidate->isVisible() && candidate->isEnabled() &&
                            (candidate->text() == name || candidate->accessibleName() == name)
                        ? candidate
                        : found;
        }
        return found != nullptr;
    };
    if (!QTest::qWaitFor(isThere, 30'000)) {
        qFatal("There is no button %s", qPrintable(name));
    }
    return found;
}

QPoint Studio::header(const QString& node) const {
    return canvas.toWidget(canvas.boxes().find(node)->rect.topLeft() + QPointF(60, 10));
}

QPoint Studio::socket(const QString& node, const QString& port, bool isOutput) const {
    return canvas.toWidget(canvas.boxes().find(node)->row(port, isOutput)->socket());
}

void drag(QWidget* widget, QPoint from, QPoint to, Qt::MouseButton button) {
    QTest::mousePress(widget, button, {}, from);
    for (int step = 1; step <= 4; ++step) {
        QTest::mouseMove(widget, from + (to - from) * step / 4);
    }
    QTest::mouseRelease(widget, button, {}, to);
}

void typeIntoPopup(const QString& text) {
    QVERIFY(QApplication::activePopupWidget());
    auto* field = QApplication::activePopupWidget()->findChild<QLineEdit*>();
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
}

void chooseFromMenu(const QString& text) {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QVERIFY(menu);
    const QList<QAction*> actions = menu->actions();
    const auto found = std::ranges::find(actions, text, &QAction::text);
    QVERIFY2(found != actions.end(), qPrintable(text));
    // Qt 6.8 takes no click on a menu from a pointer that has never moved.
    menu->setActiveAction(*found);
    QTest::keyClick(menu, Qt::Key_Return);
}

void onNextDialog(const std::function<void(QWidget*)>& use) {
    QTimer::singleShot(20, [use] {
        if (QWidget* dialog = QApplication::activeModalWidget()) {
            use(dialog);
        } else {
            onNextDialog(use);
        }
    });
}

void answerNext(QMessageBox::StandardButton button) {
    onNextDialog([button](QWidget* dialog) { qobject_cast<QMessageBox*>(dialog)->button(button)->click(); });
}

void chooseNextFile(const QString& path) {
    onNextDialog([path](QWidget* dialog) {
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
        QTest::keyClick(dialog, Qt::Key_Return);
    });
}

void typeIntoNextDialog(const QString& text) {
    onNextDialog([text](QWidget* dialog) {
        qobject_cast<QInputDialog*>(dialog)->setTextValue(text);
        qobject_cast<QInputDialog*>(dialog)->accept();
    });
}

void rightClick(QWidget* widget, QPoint at) {
    QContextMenuEvent event(QContextMenuEvent::Mouse, at, widget->mapToGlobal(at));
    QCoreApplication::sendEvent(widget, &event);
}

} // namespace celsmith
