#pragma once

#include <QFrame>
#include <QMenu>

namespace celsmith {

/// A small panel that closes, and deletes itself, on Escape or a click elsewhere.
class Popup : public QFrame {
    Q_OBJECT

public:
    explicit Popup(QWidget* host);
    /// Moves as little from `topLeft` as keeps it on the screen.
    void showAt(QPoint topLeft);

signals:
    void closed(bool cancelled);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    bool m_cancelled = false;
};

/// A menu that deletes itself once closed.
QMenu* transientMenu(QWidget* host);

/// The user's own text, with no letter taken for a mnemonic.
inline QString menuText(QString text) {
    return text.replace('&', "&&");
}

} // namespace celsmith
