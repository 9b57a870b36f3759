#pragma once

#include "render/gpu/device.h"
#include "ui/nodes/node_canvas.h"
#include "ui/shell/main_window.h"
#include "ui/viewport/viewport.h"

#include <QAbstractButton>
#include <QMessageBox>
#include <QTest>

namespace celsmith {

/// The one that the program would choose.
QRhi::Implementation studioBackend();

/// The real window, open on a model in the look `basic`, and the means to use it by mouse and keyboard.
class Studio {
public:
    /// An empty path opens a white card that fills the middle of the view.
    explicit Studio(const QString& model = {}, QRhi::Implementation backend = studioBackend());

    const Look& look() const { return document.look(); }
    /// Waits for loading, baking and refining to end.
    void settle();
    QImage picture();
    /// The viewport's pixel at these fractions of its size, as `#rrggbb`.
    QString pixel(double x = 0.5, double y = 0.5);

    template <typename Widget>
    Widget& child() {
        return *window.findChild<Widget*>();
    }
    /// A control of the inspector.
    QWidget* control(const QString& node, const QString& port);
    /// The menu command with the shortest text that starts so.
    QAction* action(const QString& text);

    /// Shows a panel, and gives its button of that text or accessible name.
    QAbstractButton* button(const QString& panel, const QString& name);
    void press(const QString& panel, const QString& name) { QTest::mouseClick(button(panel, name), Qt::LeftButton); }

    /// Places on the node canvas.
    QPoint header(const QString& node) const;
    QPoint socket(const QString& node, const QString& port, bool isOutput) const;

    MainWindow window;
    Document& document;
    Viewport& viewport;
    NodeCanvas& canvas;
};

void drag(QWidget* widget, QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton);
/// Types into the popup that is open, and presses Return.
void typeIntoPopup(const QString& text);
/// Clicks an item of the menu that is open.
void chooseFromMenu(const QString& text);
/// Has `use` called with the next modal dialog, once it is open.
void onNextDialog(const std::function<void(QWidget*)>& use);

void answerNext(QMessageBox::StandardButton button);
void chooseNextFile(const QString& path);
void typeIntoNextDialog(const QString& text);
void rightClick(QWidget* widget, QPoint at = {5, 5});

} // namespace celsmith
