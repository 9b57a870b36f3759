#pragma once

#include "ui/viewport/divider.h"

#include <QImage>

namespace celsmith {

/// An engine's picture, laid over the viewport to the left of the divider.
class EnginePicture : public QWidget {
    Q_OBJECT

public:
    EnginePicture(const Divider& divider, QWidget* viewport);

    void present(const QImage& picture, const QString& label);
    const QString& label() const { return m_label; }

signals:
    void shownOrHidden();

protected:
    void showEvent(QShowEvent*) override { emit shownOrHidden(); }
    void hideEvent(QHideEvent*) override { emit shownOrHidden(); }
    void paintEvent(QPaintEvent* event) override;

private:
    const Divider& m_divider;
    QImage m_picture;
    QString m_label;
};

} // namespace celsmith
